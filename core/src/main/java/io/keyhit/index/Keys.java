package io.keyhit.index;

import io.keyhit.data.Selection;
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

    /** About the length of a key, on average. */
    int usualLength() {
        return starts.length == 0 ? 0 : (length(0) + length(starts.length / 2) + length(starts.length - 1)) / 3;
    }

    /** The key's first eight bytes as a big-endian number. */
    long firstWord(int index) {
        return Long.reverseBytes(Words.get(bytes, starts[index]));
    }

    public long[] hashes(long seed) {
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

    /** Appends a key after its {@linkplain Lengths length}. */
    void appendSized(int index, TextBuilder out) {
        out.moveTo(Lengths.write(out.reserve(Integer.BYTES), out.position(), length(index)));
        append(index, out);
    }

    /** Copies of the fields of some records, each of which has been {@linkplain #appendSized appended}. They take {@code bytes} in all. */
    static Keys[] ofSized(byte[] records, int bytes, int count, int fields) {
        byte[] padded = Words.allocate(bytes + (long) count * fields * Long.BYTES);
        Keys[] keys = new Keys[fields];
        Arrays.setAll(keys, field -> new Keys(padded, new int[count], new int[count]));
        for (int i = 0, from = 0, at = 0; i < count; i++) {
            for (Keys field : keys) {
                int length = Lengths.read(records, from);
                from += Lengths.size(length);
                Words.copy(records, from, padded, at, length);
                Words.put(padded, at + length, 0);
                field.starts[i] = at;
                field.ends[i] = at + length;
                from += length;
                at += (length + Long.BYTES - 1) & -Long.BYTES;
            }
        }
        return keys;
    }

    /** A view of the keys whose indexes are the selected rows. */
    Keys select(Selection rows) {
        Keys some = new Keys(bytes, new int[rows.count()], new int[rows.count()]);
        for (int i = 0; i < some.starts.length; i++) {
            some.starts[i] = starts[rows.row(i)];
            some.ends[i] = ends[rows.row(i)];
        }
        return some;
    }

    public int compare(int index, Keys other, int otherIndex) {
        int order = Long.compareUnsigned(firstWord(index), other.firstWord(otherIndex));
        return order != 0
                ? order
                : Arrays.compareUnsigned(
                        bytes,
                        starts[index],
                        ends[index],
                        other.bytes,
                        other.starts[otherIndex],
                        other.ends[otherIndex]);
    }

    /** Whether a key is a {@linkplain #copy copied} one. */
    public boolean equals(int index, byte[] other) {
        return Arrays.equals(bytes, starts[index], ends[index], other, 0, other.length);
    }

    /** How many of the keys, from the first, go on in ascending order from a {@linkplain #copy copied} one. */
    public int ascendingFrom(byte[] previous) {
        int count = starts.length == 0 || isBefore(0, previous) ? 0 : 1;
        while (count > 0 && count < starts.length && compare(count - 1, this, count) <= 0) {
            count++;
        }
        return count;
    }

    public void append(int index, TextBuilder out) {
        out.moveTo(write(index, out.reserve(length(index)), out.position()));
    }

    /** {@linkplain Words#copy Copies} a key to a buffer that has room, and returns the position after it. */
    public int write(int index, byte[] out, int at) {
        Words.copy(bytes, starts[index], out, at, length(index));
        return at + length(index);
    }

    /** At least the bytes of all keys together. */
    public int mostBytes() {
        return bytes.length;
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
