package io.keyhit.run;

import io.keyhit.job.Strategy;
import java.util.List;

/**
 * The figures of a run, finished or not.
 *
 * @param skipped what the readers passed over, as in "2 blank lines in orders.csv"
 */
public record RunStats(
        long rowsRead,
        long rowsWritten,
        long rowsRejected,
        long rowsDropped,
        double seconds,
        List<LookupStats> lookups,
        List<String> skipped) {
    /**
     * The figures of one lookup.
     *
     * @param built whether its whole reference was loaded
     * @param probeSeconds summed over the threads
     */
    public record LookupStats(
            String name,
            Strategy strategy,
            boolean built,
            long referenceRows,
            long bytes,
            long probes,
            long hits,
            long misses,
            long unmet,
            long queries,
            double buildSeconds,
            double probeSeconds) {}

    /** The figures of a run that never had a plan. */
    public static RunStats none(double seconds) {
        return new RunStats(0, 0, 0, 0, seconds, List.of(), List.of());
    }
}
