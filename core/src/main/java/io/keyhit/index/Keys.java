package io.keyhit.index;

import io.keyhit.data.TextBuilder;
import io.keyhit.data.Words;
import java.util.Arrays;

/** The encoded keys of a selection, indexed in its order. Each is followed by zeros up to a whole word. */
public final class Keys {
    private final byte[] bytes;
    private final int[] starts;
    private final int[] ends;

    Keys(byte[] bytes, int[] starts, int[] ends) {
        this.bytes = bytes;
        this.starts = starts;
        this.ends = ends;
    }

    int count() {
        return starts.length;
    }

    int length(int index) {
        return ends[index] - starts[index];
    }

    /** The key's first eight bytes as a big-endian number. */
    long firstWord(int index) {
        return Long.reverseBytes(Words.get(bytes, starts[index]));
    }

    long[] hashes(long seed) {
        long[] hashes = new long[starts.length];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = hash(starts[i], ends[i], seed);
        }
        return hashes;
    }

    /** Each word is multiplied by a secret, so whoever does not know the seed cannot make keys collide. */
    private long hash(int start, int end, long seed) {
        long hash = fold(Words.get(bytes, start) ^ seed, seed ^ 0x9E3779B97F4A7C15L);
        for (int at = start + Long.BYTES; at < end; at += Long.BYTES) {
            hash = fold(Words.get(bytes, at) ^ seed, hash ^ 0x9E3779B97F4A7C15L);
        }
        return fold(hash, 0xD6E8FEB86659FD93L);
    }

    private static long fold(long a, long b) {
        return (a * b) ^ Math.multiplyHigh(a, b);
    }

    /** Stores a key with {@code extra} bytes of room after it, and returns its address. */
    long store(int index, int extra, Pages.Appender appender) {
        return StoredKeys.store(bytes, starts[index], length(index), extra, appender);
    }

    /** The address after the stored key at {@code address} if it equals this one, else 0. */
    long match(int index, Pages pages, long address) {
        int length = length(index);
        byte[] page = pages.page(address);
        int at = pages.offset(address);
        boolean same = Lengths.read(page, at) == length
                && Words.same(page, at + Lengths.size(length), bytes, starts[index], length);
        return same ? StoredKeys.after(pages, address, length) : 0;
    }

    public void append(int index, TextBuilder out) {
        out.append(bytes, starts[index], length(index));
    }

    public byte[] copy(int index) {
        return Arrays.copyOfRange(bytes, starts[index], ends[index]);
    }

    /** Whether a key sorts before a {@linkplain #copy copied} one. */
    public boolean isBefore(int index, byte[] other) {
        return Arrays.compareUnsigned(bytes, starts[index], ends[index], other, 0, other.length) < 0;
    }

    /** Orders a key against a stored one. */
    int compare(int index, Pages pages, long address) {
        byte[] page = pages.page(address);
        int length = Lengths.read(page, pages.offset(address));
        int at = pages.offset(address) + Lengths.size(length);
        return Arrays.compareUnsigned(bytes, starts[index], ends[index], page, at, at + length);
    }
}
