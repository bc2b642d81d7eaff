package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/**
 * What becomes of a row that has no match, fails the condition, or has several matches.
 *
 * @param statedOnUnmet null if the lookup has no {@code on_unmet}
 */
public record Policies(Action onMiss, @Nullable Action statedOnUnmet, OnMultiple onMultiple) {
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

    /** For a row whose matches all fail the condition. */
    public Action onUnmet() {
        return statedOnUnmet == null ? onMiss : statedOnUnmet;
    }

    /** For a row that fails the part of the condition that names no reference column. */
    public Action onUnmetBeforeProbe() {
        return statedOnUnmet == null ? Action.CONTINUE : statedOnUnmet;
    }

    /** The first key that says {@code reject}, or null. */
    public @Nullable Key rejecting() {
        if (onMiss == Action.REJECT) {
            return Key.ON_MISS;
        }
        return statedOnUnmet == Action.REJECT ? Key.ON_UNMET : onMultiple == OnMultiple.REJECT ? Key.ON_MULTIPLE : null;
    }
}
