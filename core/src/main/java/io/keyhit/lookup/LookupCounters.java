package io.keyhit.lookup;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    private final Map<Matcher, MissSample> samples = new HashMap<>();
    private volatile @Nullable MissedKeys missedKeys;

    /** Forgets the rows of a rehearsal, but not the time that they took. */
    public synchronized void reset() {
        probes = 0;
        hits = 0;
        misses = 0;
        unmet = 0;
        several = 0;
        firstSeveralRow = Long.MAX_VALUE;
        firstSeveralKey = "";
        samples.clear();
        MissedKeys keys = missedKeys;
        if (keys != null) {
            keys.reset();
        }
    }

    /** The sample of the misses of one use. */
    synchronized MissSample sample(Matcher matcher, boolean earliestOnly) {
        if (!samples.containsKey(matcher)) {
            samples.put(matcher, new MissSample(earliestOnly));
        }
        return requireNonNull(samples.get(matcher));
    }

    /** Whether some key with text in it has missed. */
    public synchronized boolean hasMissedText() {
        return !samples.isEmpty();
    }

    public synchronized List<MissSample.Miss> sampledMisses(Matcher matcher) {
        MissSample sample = samples.get(matcher);
        return sample == null ? List.of() : sample.misses();
    }

    /** Starts to count how often each key misses. See {@link MissedKeys#MissedKeys} for the names. */
    public void countMissedKeys(Set<String> names) {
        missedKeys = new MissedKeys(names);
    }

    /** Null unless they are counted. */
    public @Nullable MissedKeys missedKeys() {
        return missedKeys;
    }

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
