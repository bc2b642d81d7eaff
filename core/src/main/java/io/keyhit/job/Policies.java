package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/** What becomes of a row that has no match, fails the condition, or has several matches. */
public record Policies(Action onMiss, Action onUnmet, OnMultiple onMultiple) {
    public enum Action {
        CONTINUE,
        DROP,
        REJECT,
        FAIL
    }

    public enum OnMultiple {
        FIRST,
        LAST,
        ANY,
        ALL,
        REJECT,
        FAIL;

        /** Whether the rows depend on the order of matches. */
        public boolean observesOrder() {
            return this == FIRST || this == LAST || this == ALL;
        }
    }

    /** The first key that says {@code reject}, or null. */
    public @Nullable Key rejecting() {
        if (onMiss == Action.REJECT) {
            return Key.ON_MISS;
        }
        return onUnmet == Action.REJECT ? Key.ON_UNMET : onMultiple == OnMultiple.REJECT ? Key.ON_MULTIPLE : null;
    }
}
