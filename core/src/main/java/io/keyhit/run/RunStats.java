package io.keyhit.run;

import io.keyhit.job.Strategy;
import io.keyhit.plan.LookupPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
     * @param changes null unless it is dynamic
     * @param probeSeconds summed over the threads
     */
    public record LookupStats(
            String name,
            Strategy strategy,
            LookupPlan.CacheState cache,
            long referenceRows,
            long bytes,
            long probes,
            long hits,
            long misses,
            long unmet,
            long queries,
            double buildSeconds,
            double probeSeconds,
            @Nullable Changes changes) {
        public double seconds() {
            return buildSeconds + probeSeconds;
        }
    }

    /** What the rows have done to a dynamic cache. */
    public record Changes(long inserted, long updated) {}

    /** The figures of a run that never had a plan. */
    public static RunStats none(double seconds) {
        return new RunStats(0, 0, 0, 0, seconds, List.of(), List.of());
    }
}
