package io.keyhit.value;

import io.keyhit.data.Slice;
import io.keyhit.data.Words;

/**
 * Remembers short values that have passed a check, by 64-bit hashes. A column has few distinct days, and this costs much less than
 * parsing each again. Threads share it without locks, since a lost write only means that a value is checked once more.
 */
final class CheckedDates {
    private static final int SLOT_BITS = 14;
    private static final int LONGEST = 3 * Long.BYTES - 1;

    private final long[] hashes = new long[1 << SLOT_BITS];

    boolean has(byte[] bytes, long slice) {
        if (Slice.length(slice) > LONGEST) {
            return false;
        }
        long hash = hash(bytes, slice);
        return hashes[slot(hash)] == hash;
    }

    void add(byte[] bytes, long slice) {
        if (Slice.length(slice) <= LONGEST) {
            long hash = hash(bytes, slice);
            hashes[slot(hash)] = hash;
        }
    }

    private static int slot(long hash) {
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }

    private static long hash(byte[] bytes, long slice) {
        int at = Slice.start(slice);
        int left = Slice.length(slice);
        long hash = left + 1L;
        for (; left >= Long.BYTES; at += Long.BYTES, left -= Long.BYTES) {
            hash = mix(mix(hash) ^ Words.get(bytes, at));
        }
        return mix(mix(hash) ^ (Words.get(bytes, at) & Words.firstBytes(left)));
    }

    private static long mix(long word) {
        return (word ^ (word >>> 32)) * 0x9E3779B97F4A7C15L;
    }
}
