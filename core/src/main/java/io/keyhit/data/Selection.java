package io.keyhit.data;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** The rows of a batch that are still in play, in ascending order. Immutable. */
public final class Selection {
    private static volatile int[] identity = {};

    private final int[] rows;
    private final int count;
    private final int batchSize;

    /** Takes over {@code rows}, whose first {@code count} elements ascend and are below {@code batchSize}. */
    public Selection(int[] rows, int count, int batchSize) {
        this.rows = rows;
        this.count = count;
        this.batchSize = batchSize;
    }

    public static Selection all(int batchSize) {
        return new Selection(identity(batchSize), batchSize, batchSize);
    }

    /** A shared array, not to be changed, of at least {@code size} elements that equal their index. */
    public static int[] identity(int size) {
        int[] known = identity;
        if (known.length < size) {
            known = new int[Math.max(size, 2 * known.length)];
            for (int i = 0; i < known.length; i++) {
                known[i] = i;
            }
            identity = known;
        }
        return known;
    }

    public int count() {
        return count;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int row(int index) {
        return rows[index];
    }

    public boolean has(int row) {
        return Arrays.binarySearch(rows, 0, count, row) >= 0;
    }

    /** The number of rows in the batch, selected or not, which is the size that its vectors need. */
    public int batchSize() {
        return batchSize;
    }

    /** Up to {@code most} of the rows, from the one of that index. */
    public Selection slice(int from, int most) {
        int size = Math.min(most, count - from);
        return size == count ? this : new Selection(Arrays.copyOfRange(rows, from, from + size), size, batchSize);
    }

    public Selection where(IntPredicate test) {
        int[] kept = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            if (test.test(rows[i])) {
                kept[size++] = rows[i];
            }
        }
        return subset(kept, size);
    }

    /** The rows whose mark is, or is not, the given one. */
    public Selection marked(byte[] marks, byte mark, boolean is) {
        int[] kept = new int[count];
        int size = 0;
        int unless = is ? 0 : 1;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            kept[size] = row;
            // Arithmetic, since a branch on a row's mark is hard to predict.
            size += ((((marks[row] ^ mark) & 0xFF) - 1) >>> 31) ^ unless;
        }
        return subset(kept, size);
    }

    /** The selection of {@code size} of these rows. Takes over {@code kept}. */
    public Selection subset(int[] kept, int size) {
        return size == count ? this : new Selection(kept, size, batchSize);
    }
}
