package io.keyhit.benchmarks.data;

import java.util.SplittableRandom;

/** Chooses keys, as indexes from 0, for references and for the rows that probe them. */
final class Keys {
    private static final int SOURCE_ROWS_PER_KEY = 10;
    private static final int MISS_PERCENT = 5;

    /** Picks the key of a source row. One of {@code count} or more misses. */
    interface Choice {
        int next(int count, SplittableRandom random);
    }

    private Keys() {}

    static int countFor(int sourceRows) {
        return sourceRows / SOURCE_ROWS_PER_KEY;
    }

    /** A key below {@code count}, or for a miss one below twice that. */
    static int probe(int count, SplittableRandom random) {
        return random.nextInt(count) + (random.nextInt(100) < MISS_PERCENT ? count : 0);
    }

    static int[] shuffled(int count, SplittableRandom random) {
        int[] keys = new int[count];
        for (int key = 0; key < count; key++) {
            int place = random.nextInt(key + 1);
            keys[key] = keys[place];
            keys[place] = key;
        }
        return keys;
    }
}
