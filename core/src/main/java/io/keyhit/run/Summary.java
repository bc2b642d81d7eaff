package io.keyhit.run;

import io.keyhit.error.Wording;
import io.keyhit.job.Strategy;
import io.keyhit.plan.LookupPlan;
import java.util.ArrayList;
import java.util.List;

/** The few lines that end a run. */
public final class Summary {
    private Summary() {}

    /** A job without a target only writes back. Its rows have done their work, though they count as dropped. */
    public static String of(RunStats stats, boolean hasTarget) {
        StringBuilder summary = new StringBuilder(Wording.count(stats.rowsRead(), "row") + " read, "
                + (hasTarget ? Wording.number(stats.rowsWritten()) + " written, " : "")
                + Wording.number(stats.rowsRejected()) + " rejected"
                + (hasTarget ? ", " + Wording.number(stats.rowsDropped()) + " dropped" : "")
                + " in " + seconds(stats.seconds()) + "\n");
        List<RunStats.LookupStats> lookups = new ArrayList<>(stats.lookups());
        lookups.sort((one, other) -> Double.compare(other.seconds(), one.seconds()));
        for (RunStats.LookupStats lookup : lookups) {
            if (lookup.cache() != LookupPlan.CacheState.NONE || lookup.probes() > 0) {
                summary.append("  ").append(line(lookup)).append('\n');
            }
        }
        if (!stats.skipped().isEmpty()) {
            summary.append("  skipped ")
                    .append(String.join(", ", stats.skipped()))
                    .append('\n');
        }
        return summary.toString();
    }

    /** For a run that has only built persistent caches. */
    public static String ofCaches(RunStats stats) {
        StringBuilder summary =
                new StringBuilder("the persistent caches are built in " + seconds(stats.seconds()) + "\n");
        for (RunStats.LookupStats lookup : stats.lookups()) {
            if (lookup.cache() != LookupPlan.CacheState.NONE) {
                summary.append("  ")
                        .append(lookup.name())
                        .append(": ")
                        .append(supply(lookup))
                        .append('\n');
            }
        }
        return summary.toString();
    }

    private static String line(RunStats.LookupStats lookup) {
        return lookup.name() + ": " + Wording.count(lookup.hits(), "hit") + ", "
                + Wording.count(lookup.misses(), "miss")
                + (lookup.unmet() == 0 ? "" : ", " + Wording.number(lookup.unmet()) + " unmet")
                + (lookup.changes() == null ? "" : changes(lookup.changes()))
                + " in " + seconds(lookup.probeSeconds()) + "; " + supply(lookup);
    }

    private static String changes(RunStats.Changes changes) {
        boolean lost = !changes.writesBack() && changes.inserted() + changes.updated() > 0;
        return ", " + Wording.number(changes.inserted()) + " inserted, " + Wording.number(changes.updated())
                + " updated" + (lost ? " (not saved: no write_back)" : "");
    }

    private static String supply(RunStats.LookupStats lookup) {
        return (lookup.cache() == LookupPlan.CacheState.REUSED ? "reused" : lookup.strategy()) + " "
                + Wording.count(lookup.referenceRows(), "row") + " ("
                + Wording.bytes(lookup.bytes()) + ") in "
                + (lookup.strategy() != Strategy.SPARSE && lookup.strategy() != Strategy.RELOAD
                        ? seconds(lookup.buildSeconds())
                        : Wording.number(lookup.queries()) + (lookup.queries() == 1 ? " query" : " queries"));
    }

    private static String seconds(double seconds) {
        long hundredths = Math.round(seconds * 100);
        return hundredths / 100 + (hundredths % 100 < 10 ? ".0" : ".") + hundredths % 100 + " s";
    }
}
