package io.keyhit.profile;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts values by their hashes: exactly up to a capacity, and from there on the commonest by lossy counting and the
 * distinct ones in a sketch. What it forgets depends on the order of the values, so its callers take turns.
 */
final class Frequencies {
    private static final int SHOWN = 5;

    private final int capacity;

    /** An open-addressed table, in which a count of 0 marks a free slot. */
    private long[] hashes = new long[4];

    private long[] counts = new long[4];

    /** How often each value may have come and been forgotten. */
    private long[] doubts = new long[4];

    private @Nullable String[] labels = new String[4];
    private int size;

    /** No value that is not in the table has come more often than this. */
    private long floor;

    private @Nullable UltraLogLog sketch;

    Frequencies(int capacity) {
        this.capacity = capacity;
    }

    /** Counts values in order. The labeller is given a position in {@code added}. */
    void add(long[] added, IntFunction<String> labeller) {
        for (int i = 0; i < added.length; i++) {
            int slot = slotOf(added[i]);
            if (counts[slot] == 0) {
                if (size == capacity) {
                    forgetTheRarest();
                } else if (2 * size >= hashes.length) {
                    rebuild(2 * hashes.length);
                }
                slot = slotOf(added[i]);
                hashes[slot] = added[i];
                doubts[slot] = floor;
                size++;
                if (sketch != null) {
                    sketch.add(added[i]);
                }
            }
            // Among many values, one that has come once is never shown.
            if (++counts[slot] == (doubts[slot] == 0 ? 1 : 2)) {
                labels[slot] = labeller.apply(i);
            }
        }
    }

    private int slotOf(long hash) {
        int mask = hashes.length - 1;
        int slot = (int) hash & mask;
        while (counts[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void forgetTheRarest() {
        if (sketch == null) {
            UltraLogLog created = UltraLogLog.create(capacity < 1024 ? 10 : 16);
            taken().forEach(slot -> created.add(hashes[slot]));
            sketch = created;
        }
        floor = taken().mapToLong(slot -> counts[slot] + doubts[slot]).sorted().toArray()[size / 2];
        rebuild(hashes.length);
    }

    private IntStream taken() {
        return IntStream.range(0, counts.length).filter(slot -> counts[slot] != 0);
    }

    private void rebuild(int slots) {
        long[] oldHashes = hashes;
        long[] oldCounts = counts;
        long[] oldDoubts = doubts;
        @Nullable String[] oldLabels = labels;
        hashes = new long[slots];
        counts = new long[slots];
        doubts = new long[slots];
        labels = new String[slots];
        size = 0;
        for (int old = 0; old < oldCounts.length; old++) {
            if (oldCounts[old] + oldDoubts[old] > floor) {
                int slot = slotOf(oldHashes[old]);
                hashes[slot] = oldHashes[old];
                counts[slot] = oldCounts[old];
                doubts[slot] = oldDoubts[old];
                labels[slot] = oldLabels[old];
                size++;
            }
        }
    }

    Count distinct() {
        return sketch == null
                ? Count.exactly(size)
                : Count.about(Math.max(capacity + 1, sketch.getDistinctCountEstimate()));
    }

    /** The commonest of the values that came at least {@code least} times, and more often than any that was forgotten. */
    List<Profile.Frequent> commonest(int least) {
        return commonest(taken().filter(slot -> counts[slot] >= least && counts[slot] > floor)
                .mapToObj(slot -> new Profile.Frequent(
                        requireNonNull(labels[slot]), new Count(counts[slot], doubts[slot] == 0))));
    }

    static List<Profile.Frequent> commonest(Stream<Profile.Frequent> values) {
        return values.sorted(Comparator.comparingLong(
                                (Profile.Frequent value) -> -value.count().value())
                        .thenComparing(Profile.Frequent::value))
                .limit(SHOWN)
                .toList();
    }
}
