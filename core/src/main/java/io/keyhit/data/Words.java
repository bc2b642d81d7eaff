package io.keyhit.data;

import io.keyhit.error.KeyhitException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes byte arrays eight bytes at a time. */
public final class Words {
    /**
     * Spare bytes that every text buffer has after its content, so that loops may read and write whole words, and whole
     * blocks of words, past the end of a value.
     */
    public static final int SLACK = 64;

    public static final long ONES = 0x0101010101010101L;
    public static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** The eight bytes at {@code at}, the first of them lowest. */
    public static long get(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void put(byte[] bytes, int at, long word) {
        LONGS.set(bytes, at, word);
    }

    /** A mask of a word's first {@code count} bytes, for a count from 0 to 7. */
    public static long firstBytes(int count) {
        return (1L << (count << 3)) - 1;
    }

    /** The high bit of each byte of {@code word} that equals the same byte of {@code pattern}. */
    public static long equalBytes(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference) & HIGH_BITS;
    }

    /** The high bit of each byte above nine, and perhaps of bytes after such a one. So it is 0 only for digits' values. */
    public static long aboveNine(long word) {
        return ((word + 0x76 * ONES) | word) & HIGH_BITS;
    }

    /** Whether two buffers have the same {@code length} bytes at these positions. */
    public static boolean same(byte[] one, int oneStart, byte[] other, int otherStart, int length) {
        long difference = get(one, oneStart) ^ get(other, otherStart);
        if (length <= Long.BYTES) {
            return (difference << (Long.SIZE / 2 - 4 * length) << (Long.SIZE / 2 - 4 * length)) == 0;
        }
        int last = length - Long.BYTES;
        difference |= get(one, oneStart + last) ^ get(other, otherStart + last);
        for (int at = Long.BYTES; at < last; at += Long.BYTES) {
            difference |= get(one, oneStart + at) ^ get(other, otherStart + at);
        }
        return difference == 0;
    }

    /** Copies {@code length} bytes between two buffers, and may overwrite the 16 bytes after them. */
    public static void copy(byte[] from, int start, byte[] to, int at, int length) {
        if (length <= 16) {
            put(to, at, get(from, start));
            put(to, at + 8, get(from, start + 8));
        } else {
            System.arraycopy(from, start, to, at, length);
        }
    }

    /**
     * As {@link #copy}, but may read and overwrite up to {@link #SLACK} bytes more. Pieces of one size spare the
     * branches on the length, which pays where the source is in the processor's cache.
     */
    public static void copyCached(byte[] from, int start, byte[] to, int at, int length) {
        if (length <= 16 || length > 2 * SLACK) {
            copy(from, start, to, at, length);
            return;
        }
        System.arraycopy(from, start, to, at, SLACK);
        if (length > SLACK) {
            System.arraycopy(from, start + SLACK, to, at + SLACK, SLACK);
        }
    }

    /** The buffer, or a longer copy of it, with room for {@code needed} bytes and the slack. */
    public static byte[] ensure(byte[] buffer, long needed) {
        return needed + SLACK <= buffer.length ? buffer : grow(buffer, needed + SLACK);
    }

    /** A buffer for {@code size} bytes and the slack. */
    public static byte[] allocate(long size) {
        return grow(new byte[0], size + SLACK);
    }

    private static byte[] grow(byte[] buffer, long needed) {
        int longest = Integer.MAX_VALUE - 8;
        if (needed > longest) {
            throw KeyhitException.data("the values of one batch of rows take more than 2 GiB, which is the limit.");
        }
        return Arrays.copyOf(buffer, (int) Math.min(longest, Math.max(needed, 2L * buffer.length)));
    }
}
