package io.keyhit.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.Keys;
import java.util.Arrays;
import java.util.List;

/** Hashes and labels of values. The seed is fixed, so that every run samples the same keys. */
final class Hashes {
    /** The most bytes of a value that are kept. */
    static final int LONGEST_KEPT = 200;

    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private Hashes() {}

    /** The hash of each selected row's key, in the selection's order. Keys that a lookup takes for equal have the same. */
    static long[] ofKeys(Vector[] columns, Selection rows) {
        long[] hashes = new long[rows.count()];
        if (columns.length > 0) {
            Keys keys = KeyEncoder.encode(columns, rows);
            Arrays.setAll(hashes, i -> HASHER.hashBytesToLong(keys.copy(i)));
        }
        return hashes;
    }

    static long of(byte[] bytes, int start, int length) {
        return HASHER.hashBytesToLong(bytes, start, length);
    }

    static long combine(long one, long other) {
        return HASHER.hashLongLongToLong(one, other);
    }

    /** The start of a text, with three dots if that is not all of it. */
    static String label(TextVector text, int row) {
        long slice = text.slice(row);
        if (Slice.length(slice) <= LONGEST_KEPT) {
            return text.string(row);
        }
        int length = LONGEST_KEPT;
        while ((text.bytes()[Slice.start(slice) + length] & 0xC0) == 0x80) {
            length--;
        }
        return new String(text.bytes(), Slice.start(slice), length, UTF_8) + "...";
    }

    /** Whether a label may be only the start of its value. */
    static boolean isCut(String label) {
        return label.endsWith("...") && label.getBytes(UTF_8).length >= LONGEST_KEPT;
    }

    /** A value in one spelling for all that are equal, since which of them a thread meets first is chance. */
    static String label(Vector values, int row) {
        if (values.isNull(row)) {
            return "NULL";
        }
        if (values instanceof NumberVector numbers) {
            return numbers.decimal(row).stripTrailingZeros().toPlainString();
        }
        return values instanceof ValueVector typed
                ? typed.take(new int[] {row}, 1).formatted(Selection.all(1)).string(0)
                : label((TextVector) values, row);
    }

    static List<String> labels(Vector[] columns, int row) {
        String[] labels = new String[columns.length];
        Arrays.setAll(labels, i -> label(columns[i], row));
        return List.of(labels);
    }

    /** The parts of a key as one text. */
    static String joined(List<String> labels) {
        return String.join(", ", labels);
    }
}
