package io.keyhit;

import io.keyhit.run.RunStats;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a run has done, as {@code --stats} writes it.
 *
 * @param rowsRead the source's rows
 * @param rowsWritten summed over the targets; after a failure, only those that were published
 * @param rowsRejected those in the rejects file
 * @param rowsDropped by policies and filters, or for want of a target
 * @param time from the start
 * @param lookups by name, in the order declared
 * @param warnings each of which has been logged too
 */
public record Figures(
        long rowsRead,
        long rowsWritten,
        long rowsRejected,
        long rowsDropped,
        Duration time,
        Map<String, OfLookup> lookups,
        List<String> warnings) {
    /**
     * What one lookup has done.
     *
     * @param strategy the one that has served it
     * @param cache {@code built}, {@code reused} or {@code none}
     * @param referenceRows those that were kept
     * @param bytes the memory that they took
     * @param probes the keys that were looked for
     * @param hits the rows that had a match
     * @param misses the rows that had none
     * @param unmet the rows that failed the condition
     * @param inserted the keys that were added to a dynamic cache
     * @param updated the changes to a dynamic cache's rows
     * @param queries the statements that fetched reference rows
     * @param buildTime for loading the reference
     * @param probeTime summed over the threads
     */
    public record OfLookup(
            String strategy,
            String cache,
            long referenceRows,
            long bytes,
            long probes,
            long hits,
            long misses,
            long unmet,
            long inserted,
            long updated,
            long queries,
            Duration buildTime,
            Duration probeTime) {}

    static Figures of(RunStats stats, List<String> warnings) {
        Map<String, OfLookup> lookups = new LinkedHashMap<>();
        for (RunStats.LookupStats lookup : stats.lookups()) {
            RunStats.Changes changes = lookup.changes() == null ? new RunStats.Changes(0, 0, false) : lookup.changes();
            lookups.put(
                    lookup.name(),
                    new OfLookup(
                            lookup.strategy().toString(),
                            lookup.cache().name().toLowerCase(Locale.ROOT),
                            lookup.referenceRows(),
                            lookup.bytes(),
                            lookup.probes(),
                            lookup.hits(),
                            lookup.misses(),
                            lookup.unmet(),
                            changes.inserted(),
                            changes.updated(),
                            lookup.queries(),
                            duration(lookup.buildSeconds()),
                            duration(lookup.probeSeconds())));
        }
        return new Figures(
                stats.rowsRead(),
                stats.rowsWritten(),
                stats.rowsRejected(),
                stats.rowsDropped(),
                duration(stats.seconds()),
                Collections.unmodifiableMap(lookups),
                warnings);
    }

    private static Duration duration(double seconds) {
        return Duration.ofNanos((long) (seconds * 1e9));
    }
}
