package io.keyhit.formats.parquet;

import io.keyhit.data.Words;
import java.io.IOException;
import java.util.Arrays;

/** Reads integers from some bytes that have {@link Words#SLACK}, in the ways that Parquet packs them. */
final class Bits {
    private final byte[] bytes;
    private final int end;
    private int at;

    Bits(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.at = start;
        this.end = end;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    /** Passes over some bytes, and returns where they start. */
    int take(long length) throws IOException {
        Damage.require(length >= 0 && length <= remaining());
        at += (int) length;
        return at - (int) length;
    }

    Bits part(int length) throws IOException {
        return new Bits(bytes, take(length), at);
    }

    int uint8() throws IOException {
        return bytes[take(1)] & 0xFF;
    }

    int int32() throws IOException {
        return Words.getInt(bytes, take(Integer.BYTES));
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = uint8();
            value |= (long) (next & 0x7F) << shift;
        }
        return value;
    }

    private long zigzag() throws IOException {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** Values of so many bits each, the first lowest. */
    void packed(int width, long[] into, int from, int count) throws IOException {
        Damage.require(width <= Long.SIZE);
        int start = take(((long) count * width + 7) >> 3);
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long bit = 0;
        for (int i = from; i < from + count; i++, bit += width) {
            int first = start + (int) (bit >> 3);
            int shift = (int) bit & 7;
            long ninth = width > 56 ? (long) bytes[first + Long.BYTES] << 1 << (63 - shift) : 0;
            into[i] = (Words.get(bytes, first) >>> shift | ninth) & mask;
        }
    }

    /** Runs of one value, mixed with runs of {@linkplain #packed packed} ones. */
    void runs(int width, long[] into, int count) throws IOException {
        Damage.require(width <= Integer.SIZE);
        int valueBytes = (width + 7) >> 3;
        for (int done = 0; done < count; ) {
            long header = varint();
            boolean repeats = (header & 1) == 0;
            long run = Math.min(header >>> 1, count);
            int length = (int) Math.min(repeats ? run : 8 * run, count - done);
            if (repeats) {
                Arrays.fill(
                        into, done, done + length, Words.get(bytes, take(valueBytes)) & Words.firstBytes(valueBytes));
            } else {
                packed(width, into, done, length);
            }
            done += length;
        }
    }

    /** A first value, then blocks of the differences from each to the next. */
    void deltas(long[] into, int count) throws IOException {
        long blockSize = varint();
        long parts = varint();
        Damage.require(parts > 0 && blockSize >= parts && blockSize <= Integer.MAX_VALUE && varint() == count);
        long partSize = blockSize / parts;
        into[0] = zigzag();
        for (int done = 1; done < count; ) {
            long least = zigzag();
            int widths = take(parts);
            for (int part = 0; part < parts && done < count; part++) {
                int width = bytes[widths + part] & 0xFF;
                int length = (int) Math.min(partSize, count - done);
                part((int) Math.min(remaining(), partSize * width / 8)).packed(width, into, done, length);
                for (int last = done + length; done < last; done++) {
                    into[done] += into[done - 1] + least;
                }
            }
        }
    }
}
