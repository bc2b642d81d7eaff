package io.keyhit.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Slice;
import io.keyhit.data.Words;
import java.io.IOException;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Each of these decodes values into the words of {@link PageValues}, and returns the bytes that their slices refer to. */
final class Encodings {
    private static final int INT96_BYTES = 12;

    private Encodings() {}

    /** The bytes of each value, or 0 if they have no one number of bytes. */
    private static int size(SchemaElement column) {
        return switch (requireNonNull(column.getType())) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> column.getType_length();
            case BOOLEAN, BYTE_ARRAY -> 0;
        };
    }

    static byte[] plain(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        byte[] bytes = bits.bytes();
        int size = size(column);
        int start = bits.take((long) size * count);
        switch (requireNonNull(column.getType())) {
            case BOOLEAN -> bits.packed(1, words, 0, count);
            case INT32, FLOAT -> {
                for (int i = 0; i < count; i++) {
                    words[i] = Words.getInt(bytes, start + i * Integer.BYTES);
                }
            }
            case INT64, DOUBLE -> {
                for (int i = 0; i < count; i++) {
                    words[i] = Words.get(bytes, start + i * Long.BYTES);
                }
            }
            case INT96, FIXED_LEN_BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    words[i] = Slice.of(start + i * size, size);
                }
            }
            case BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    int length = bits.int32();
                    words[i] = Slice.of(bits.take(length), length);
                }
            }
        }
        return bytes;
    }

    static byte[] booleanRuns(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        Damage.require(column.getType() == Type.BOOLEAN);
        bits.part(bits.int32()).runs(1, words, count);
        return bits.bytes();
    }

    static byte[] deltas(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        Damage.require(column.getType() == Type.INT32 || column.getType() == Type.INT64);
        bits.deltas(words, count);
        if (column.getType() == Type.INT32) {
            for (int i = 0; i < count; i++) {
                words[i] = (int) words[i];
            }
        }
        return bits.bytes();
    }

    static byte[] lengthsFirst(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        Damage.require(column.getType() == Type.BYTE_ARRAY || column.getType() == Type.FIXED_LEN_BYTE_ARRAY);
        bits.deltas(words, count);
        for (int i = 0; i < count; i++) {
            int length = (int) words[i];
            words[i] = Slice.of(bits.take(length), length);
        }
        return bits.bytes();
    }

    /** How much each value shares with the one before, then the rest of each. */
    static byte[] sharedPrefixes(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        long[] shared = new long[count];
        bits.deltas(shared, count);
        byte[] rests = lengthsFirst(column, bits, words, count);
        long total = 0;
        for (int i = 0, previous = 0; i < count; i++) {
            Damage.require((int) shared[i] >= 0 && (int) shared[i] <= previous);
            previous = (int) shared[i] + Slice.length(words[i]);
            total += previous;
            Damage.require(total < 4L * PageReader.MOST_BYTES && (size(column) == 0 || previous == size(column)));
        }
        byte[] bytes = Words.allocate(total);
        for (int i = 0, previous = 0, at = 0; i < count; i++) {
            int prefix = (int) shared[i];
            System.arraycopy(bytes, previous, bytes, at, prefix);
            System.arraycopy(rests, Slice.start(words[i]), bytes, at + prefix, Slice.length(words[i]));
            words[i] = Slice.of(at, prefix + Slice.length(words[i]));
            previous = at;
            at = Slice.end(words[i]);
        }
        return bytes;
    }

    /** The first byte of every value, then the second of every value, and so on. */
    static byte[] splitStreams(SchemaElement column, Bits bits, long[] words, int count) throws IOException {
        int size = size(column);
        int start = bits.take((long) size * count);
        byte[] joined = Words.allocate((long) size * count);
        for (int stream = 0; stream < size; stream++) {
            for (int i = 0; i < count; i++) {
                joined[i * size + stream] = bits.bytes()[start + stream * count + i];
            }
        }
        return plain(column, new Bits(joined, 0, size * count), words, count);
    }
}
