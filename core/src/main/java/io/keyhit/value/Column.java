package io.keyhit.value;

import io.keyhit.data.Type;
import java.util.List;

/**
 * The name and type of a column, or of an expression's result.
 *
 * @param samples for an untyped column, the first values of the file columns that its own come from
 */
public record Column(String name, Type type, List<Sample> samples, Lineage lineage) {
    public Column(String name, Type type) {
        this(name, type, List.of());
    }

    public Column(String name, Type type, List<Sample> samples) {
        this(name, type, samples, Lineage.NONE);
    }

    public Column named(String other) {
        return new Column(other, type, samples, lineage);
    }

    public Column from(Lineage other) {
        return new Column(name, type, samples, other);
    }

    /** Says, while the job is planned, that the values are used. A column that nobody demands may be all NULL. */
    public void demand() {
        lineage.demand().run();
    }

    /** As {@link #demand}, for values that are computed with rather than just passed on. */
    public void use() {
        demand();
        Lineage.Foreign foreign = lineage.foreign();
        if (foreign != null) {
            foreign.use();
        }
    }
}
