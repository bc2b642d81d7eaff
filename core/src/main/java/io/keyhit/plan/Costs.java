package io.keyhit.plan;

/**
 * What the strategies take beyond the work that all of them do, in nanoseconds of a run on two cores. Only their ratios
 * matter. They were fitted to the times of {@code benchmarks/run --planner}.
 */
final class Costs {
    /** To store and index a file's row, less what it takes to see that it is not wanted. */
    private static final double KEEP_FILE_ROW = 66;
    /** To take a source row through a rehearsal, and note its key. */
    private static final double GATHER_KEY = 400;
    /** To load and compile the code of a strategy other than {@code cached}. */
    private static final double OTHER_CODE = 8e6;

    private static final double LOAD_TABLE_ROW = 500;
    private static final double ASK_KEY = 4200;
    private static final double ASK_QUERY = 300_000;
    /** For a database to pass over a row that it has no index for. */
    private static final double PASS_TABLE_ROW = 90;

    private static final int KEYS_A_QUERY = 2048;

    private Costs() {}

    /** Whether gathering the keys first is quicker than loading a whole file. A rehearsal repeats the {@code stepsBefore}. */
    static boolean prefersBlocked(long sourceRows, long referenceRows, int stepsBefore) {
        return OTHER_CODE + sourceRows * GATHER_KEY * (1 + stepsBefore / 2.0)
                < (referenceRows - sourceRows) * KEEP_FILE_ROW;
    }

    static double ofLoading(long tableRows) {
        return tableRows * LOAD_TABLE_ROW;
    }

    /** Of asking for that many distinct keys. */
    static double ofAsking(double keys, long tableRows, boolean indexed) {
        double queries = Math.ceil(keys / KEYS_A_QUERY);
        return OTHER_CODE + keys * ASK_KEY + queries * (ASK_QUERY + (indexed ? 0 : tableRows * PASS_TABLE_ROW));
    }

    /** How many distinct keys {@code allProbes} are likely to have, if the first {@code probes} had {@code keys}. */
    static double expectedKeys(long probes, long keys, long allProbes) {
        if (keys >= probes) {
            return allProbes;
        }
        // As if they were drawn evenly from a set, whose size is found by bisection.
        double low = keys;
        double high = (double) probes * probes;
        while (high > 1.05 * low + 1) {
            double middle = Math.sqrt(low * high) + 0.25;
            boolean enough = drawn(middle, probes) >= keys;
            low = enough ? low : middle;
            high = enough ? middle : high;
        }
        return drawn(high, allProbes);
    }

    private static double drawn(double set, long draws) {
        return -set * Math.expm1(-draws / set);
    }
}
