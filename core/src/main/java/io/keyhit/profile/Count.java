package io.keyhit.profile;

/** A number that was counted, or else estimated from a sketch or a sample. */
public record Count(long value, boolean exact) {
    public static Count exactly(long value) {
        return new Count(value, true);
    }

    static Count about(double value) {
        return new Count(Math.round(value), false);
    }

    /** This count, unless a known bound is less. */
    Count atMost(long bound) {
        return new Count(Math.min(value, bound), exact);
    }
}
