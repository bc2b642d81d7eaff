package io.keyhit.spark.run;

import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.LookupPlan;
import io.keyhit.run.OpenJob;
import io.keyhit.run.RunStats;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The figures of one task, or the sum of several.
 *
 * @param lookups those that the job uses, in the order written
 */
record Counts(long read, long written, List<Long> byTarget, long rejected, long dropped, List<OfLookup> lookups)
        implements Serializable {
    /** The figures of a cache are those of the task's own part of a reference, if it has one. */
    record OfLookup(
            long probes,
            long hits,
            long misses,
            long unmet,
            double probeSeconds,
            long several,
            String example,
            long rows,
            long bytes,
            double buildSeconds)
            implements Serializable {
        private static OfLookup of(LookupPlan lookup, boolean isOwn) {
            LookupCounters counters = lookup.counters();
            return new OfLookup(
                    counters.probes(),
                    counters.hits(),
                    counters.misses(),
                    counters.unmet(),
                    counters.seconds(),
                    counters.several(),
                    counters.severalExample(),
                    isOwn ? lookup.rows() : 0,
                    isOwn ? lookup.bytes() : 0,
                    isOwn ? lookup.buildSeconds() : 0);
        }

        private OfLookup plus(OfLookup other) {
            return new OfLookup(
                    probes + other.probes,
                    hits + other.hits,
                    misses + other.misses,
                    unmet + other.unmet,
                    probeSeconds + other.probeSeconds,
                    several + other.several,
                    several > 0 ? example : other.example,
                    rows + other.rows,
                    bytes + other.bytes,
                    buildSeconds + other.buildSeconds);
        }
    }

    static Counts of(OpenJob job, Predicate<LookupPlan> isOwn) {
        RunStats stats = job.stats();
        return new Counts(
                stats.rowsRead(),
                stats.rowsWritten(),
                stats.rowsByTarget(),
                stats.rowsRejected(),
                stats.rowsDropped(),
                job.lookups().stream()
                        .map(lookup -> OfLookup.of(lookup, isOwn.test(lookup)))
                        .toList());
    }

    Counts plus(Counts other) {
        return new Counts(
                read + other.read,
                written + other.written,
                IntStream.range(0, byTarget.size())
                        .mapToObj(i -> byTarget.get(i) + other.byTarget.get(i))
                        .toList(),
                rejected + other.rejected,
                dropped + other.dropped,
                IntStream.range(0, lookups.size())
                        .mapToObj(i -> lookups.get(i).plus(other.lookups.get(i)))
                        .toList());
    }

    /** As a run's figures, with the names and the unused lookups of the driver's. */
    RunStats stats(RunStats driver, double seconds) {
        List<RunStats.LookupStats> all = new ArrayList<>(driver.lookups());
        for (int i = 0; i < lookups.size(); i++) {
            OfLookup sum = lookups.get(i);
            all.set(
                    i,
                    new RunStats.LookupStats(
                            all.get(i).name(),
                            Strategy.CACHED,
                            LookupPlan.CacheState.BUILT,
                            sum.rows,
                            sum.bytes,
                            sum.probes,
                            sum.hits,
                            sum.misses,
                            sum.unmet,
                            all.get(i).queries(),
                            sum.buildSeconds,
                            sum.probeSeconds,
                            null));
        }
        return new RunStats(read, written, byTarget, rejected, dropped, seconds, all, List.of());
    }
}
