package io.keyhit.job;

import java.util.Locale;

/** The ways of serving a lookup that a job or a command can name. */
public enum Strategy {
    AUTO,
    CACHED,
    PARTITIONED,
    MERGE,
    BLOCKED,
    SPARSE,
    PUSHDOWN,
    RELOAD;

    public static Strategy named(Text name) {
        return Values.choice(new Node.Scalar(name.value(), name.place()), Key.STRATEGY, Strategy.class);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
