package io.keyhit.lookup;

import java.util.function.Supplier;

/** What has happened in one lookup so far, over all its uses and threads. */
public final class LookupCounters {
    private long probes;
    private long hits;
    private long misses;
    private long unmet;
    private long inserted;
    private long updated;
    private long nanos;
    private long several;
    private long firstSeveralRow = Long.MAX_VALUE;
    private String firstSeveralKey = "";

    synchronized void add(long moreProbes, long moreHits, long moreMisses, long moreUnmet) {
        probes += moreProbes;
        hits += moreHits;
        misses += moreMisses;
        unmet += moreUnmet;
    }

    /** An insert is a probe, but neither a hit nor a miss. */
    public synchronized void addChanges(long moreInserted, long moreUpdated) {
        probes += moreInserted;
        inserted += moreInserted;
        updated += moreUpdated;
    }

    public synchronized long inserted() {
        return inserted;
    }

    public synchronized long updated() {
        return updated;
    }

    public synchronized void addTime(long moreNanos) {
        nanos += moreNanos;
    }

    /** Counts rows that had several matches. The example is the earliest, whichever thread meets it. */
    synchronized void addSeveral(long count, long firstRow, Supplier<String> key) {
        several += count;
        if (firstRow < firstSeveralRow) {
            firstSeveralRow = firstRow;
            firstSeveralKey = key.get();
        }
    }

    public synchronized void reset() {
        probes = 0;
        hits = 0;
        misses = 0;
        unmet = 0;
        several = 0;
        firstSeveralRow = Long.MAX_VALUE;
    }

    public synchronized long probes() {
        return probes;
    }

    public synchronized long hits() {
        return hits;
    }

    public synchronized long misses() {
        return misses;
    }

    public synchronized long unmet() {
        return unmet;
    }

    /** Summed over the threads. */
    public synchronized double seconds() {
        return nanos / 1e9;
    }

    /** The rows that had several matches, where the job leaves the choice unsaid. */
    public synchronized long several() {
        return several;
    }

    public synchronized String severalExample() {
        return firstSeveralKey;
    }
}
