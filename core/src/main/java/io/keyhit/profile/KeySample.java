package io.keyhit.profile;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * The keys with the least hashes, each with its exact number of rows. Which those are does not depend on the order of
 * the rows, and two tables keep the same ones. Any thread may add; it is read after {@link #close}.
 */
final class KeySample {
    /** One distinct key. */
    static final class Sampled {
        final long hash;
        final List<String> labels;
        long rows;

        /** Whether the other side has it. */
        volatile boolean found;

        private Sampled(long hash, List<String> labels) {
            this.hash = hash;
            this.labels = labels;
        }
    }

    private final int capacity;
    private final Map<Long, Sampled> keys = new HashMap<>();
    private long greatest = Long.MAX_VALUE;
    private long rows;

    KeySample(int capacity) {
        this.capacity = capacity;
    }

    /** The labeller is given a position in {@code hashes}. */
    synchronized void add(long[] hashes, IntFunction<List<String>> labeller) {
        rows += hashes.length;
        for (int i = 0; i < hashes.length; i++) {
            if (hashes[i] <= greatest) {
                int position = i;
                keys.computeIfAbsent(hashes[i], hash -> new Sampled(hash, labeller.apply(position))).rows++;
                if (keys.size() > capacity + capacity / 2) {
                    close();
                }
            }
        }
    }

    /** Drops the keys past the capacity. */
    synchronized void close() {
        if (keys.size() > capacity) {
            greatest =
                    keys.keySet().stream().mapToLong(Long::longValue).sorted().toArray()[capacity - 1];
            keys.keySet().removeIf(hash -> hash > greatest);
        }
    }

    /** Whether it has every key. */
    boolean isComplete() {
        return greatest == Long.MAX_VALUE;
    }

    /** Notes that the other side has a key, and says whether it is among these. */
    boolean mark(long hash) {
        Sampled key = hash <= greatest ? keys.get(hash) : null;
        if (key != null && !key.found) {
            key.found = true;
        }
        return key != null;
    }

    Collection<Sampled> keys() {
        return keys.values();
    }

    long rows() {
        return rows;
    }

    Count distinct() {
        return distinct(key -> true);
    }

    /** How many of all keys pass a test, judging by these. */
    Count distinct(Predicate<Sampled> test) {
        long count = keys.values().stream().filter(test).count();
        double covered = greatest / 0x1p64 + 0.5;
        return isComplete()
                ? Count.exactly(count)
                : Count.about(count / covered).atMost(rows);
    }

    /** How many of all rows have a key that passes a test, judging by these. */
    Count rows(Predicate<Sampled> test) {
        long count =
                keys.values().stream().filter(test).mapToLong(key -> key.rows).sum();
        long sampled = keys.values().stream().mapToLong(key -> key.rows).sum();
        return isComplete() ? Count.exactly(count) : Count.about((double) count / sampled * rows);
    }
}
