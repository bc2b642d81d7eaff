package io.keyhit.run;

import io.keyhit.error.Wording;
import io.keyhit.job.Expectations;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.Plan;
import io.keyhit.step.Tally;
import io.keyhit.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a run, finished or not.
 *
 * @param rowsByTarget those that have reached each target, whether it has been published or not
 * @param skipped what the readers passed over, as in "2 blank lines in orders.csv"
 */
public record RunStats(
        long rowsRead,
        long rowsWritten,
        List<Long> rowsByTarget,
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
        static LookupStats of(LookupPlan lookup) {
            LookupCounters counters = lookup.counters();
            return new LookupStats(
                    lookup.name(),
                    lookup.strategy(),
                    lookup.cacheState(),
                    lookup.rows(),
                    lookup.bytes(),
                    counters.probes(),
                    counters.hits(),
                    counters.misses(),
                    counters.unmet(),
                    lookup.queries(),
                    lookup.buildSeconds(),
                    counters.seconds(),
                    lookup.isDynamic()
                            ? new Changes(counters.inserted(), counters.updated(), lookup.writesBack())
                            : null);
        }

        public double seconds() {
            return buildSeconds + probeSeconds;
        }
    }

    /** What the rows have done to a dynamic cache. */
    public record Changes(long inserted, long updated, boolean writesBack) {}

    /** The figures of a run that never had a plan. */
    public static RunStats none(double seconds) {
        return new RunStats(0, 0, List.of(), 0, 0, seconds, List.of(), List.of());
    }

    static RunStats of(Plan plan, double seconds) {
        List<LookupStats> lookups = new ArrayList<>();
        for (LookupPlan lookup : plan.lookups()) {
            lookups.add(LookupStats.of(lookup));
        }
        for (String name : plan.unusedLookups()) {
            lookups.add(new LookupStats(
                    name, Strategy.CACHED, LookupPlan.CacheState.NONE, 0, 0, 0, 0, 0, 0, 0, 0, 0, null));
        }
        List<String> skipped = new ArrayList<>();
        for (Table table : plan.tables()) {
            for (String what : table.skipped()) {
                skipped.add(what + " in " + table.name());
            }
        }
        Tally tally = plan.tally();
        return new RunStats(
                tally.count(Tally.Event.READ),
                tally.count(Tally.Event.DELIVERED),
                plan.rowsByTarget(),
                tally.count(Tally.Event.REJECTED),
                tally.count(Tally.Event.DROPPED),
                seconds,
                lookups,
                skipped);
    }

    /** The same figures, with only the rows that were published as written. */
    public RunStats withRowsWritten(long published) {
        return new RunStats(rowsRead, published, rowsByTarget, rowsRejected, rowsDropped, seconds, lookups, skipped);
    }

    /** The first expectation that these figures do not meet, as a message, or null. */
    public @Nullable String unmet(Expectations expect) {
        if (rowsRead < expect.minRows()) {
            return "expect: min_rows is " + expect.minRows() + ", but the source has " + Wording.count(rowsRead, "row")
                    + ".";
        }
        if (expect.maxRejects() != null && expect.maxRejects().isExceededBy(rowsRejected, rowsRead)) {
            return "expect: max_rejects is " + expect.maxRejects() + ", but " + Wording.number(rowsRejected) + " of "
                    + Wording.count(rowsRead, "row") + " were rejected.";
        }
        for (LookupStats lookup : lookups) {
            if (expect.maxMisses() != null && expect.maxMisses().isExceededBy(lookup.misses(), lookup.probes())) {
                return "expect: max_misses is " + expect.maxMisses() + ", but lookup " + lookup.name() + " had "
                        + Wording.count(lookup.misses(), "miss") + " in " + Wording.count(lookup.probes(), "probe")
                        + ".";
            }
        }
        return null;
    }
}
