package io.keyhit.data;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Where the rows of a batch came from, for rejects and for messages. */
public final class Origin {
    /** The {@code reject_step} and {@code reject_reason} of rows that come from a rejects file, indexed by {@link #readRow}. */
    public record Rejections(TextVector steps, TextVector reasons) {}

    private final Vector[] columns;
    private final IntToLongFunction rowNumbers;
    private final IntFunction<String> places;

    /** For each row, its index among the rows that were read; null while they are the same rows. */
    private final int @Nullable [] readRows;

    /** For each lookup that has multiplied the rows, which of its parent's copies each row is. */
    private final int[][] copies;

    private final Vector[] joined;
    private final @Nullable Rejections rejections;

    /**
     * @param columns the rows as they were read
     * @param firstRowNumber the number of the first of them in its table, counting from 1
     * @param places describes where one of them is, as in {@code orders.csv line 7}
     */
    public Origin(Vector[] columns, long firstRowNumber, IntFunction<String> places) {
        this(columns, row -> firstRowNumber + row, places);
    }

    /** Rows that are no longer in their table's order. */
    public Origin(Vector[] columns, IntToLongFunction rowNumbers, IntFunction<String> places) {
        this(columns, rowNumbers, places, null, new int[0][], new Vector[0], null);
    }

    private Origin(
            Vector[] columns,
            IntToLongFunction rowNumbers,
            IntFunction<String> places,
            int @Nullable [] readRows,
            int[][] copies,
            Vector[] joined,
            @Nullable Rejections rejections) {
        this.columns = columns;
        this.rowNumbers = rowNumbers;
        this.places = places;
        this.readRows = readRows;
        this.copies = copies;
        this.joined = joined;
        this.rejections = rejections;
    }

    /** The origin of rows of which each is copy number {@code copyNumbers[i]} of the row {@code parents[i]}. */
    public Origin multiplied(int[] parents, int[] copyNumbers, int count) {
        int[][] paths = new int[copies.length + 1][];
        for (int level = 0; level < copies.length; level++) {
            paths[level] = take(copies[level], parents, count);
        }
        paths[copies.length] = Arrays.copyOf(copyNumbers, count);
        int[] read = readRows == null ? Arrays.copyOf(parents, count) : take(readRows, parents, count);
        return new Origin(columns, rowNumbers, places, read, paths, joined, rejections);
    }

    /** The same rows, with columns that their database has joined to them. */
    public Origin joinedWith(Vector[] further) {
        return new Origin(columns, rowNumbers, places, readRows, copies, further, rejections);
    }

    /** The same rows, as an earlier run has rejected them. */
    public Origin rejected(Rejections earlier) {
        return new Origin(columns, rowNumbers, places, readRows, copies, joined, earlier);
    }

    /** Rows that have just been read, as a part of a table of several files: with its columns, and its numbers. */
    public Origin aligned(Vector[] tableColumns, long firstRowNumber) {
        return new Origin(tableColumns, row -> firstRowNumber + row, places, readRows, copies, joined, rejections);
    }

    /** Null unless the rows come from a rejects file. */
    public @Nullable Rejections rejections() {
        return rejections;
    }

    /** One of those columns, indexed by {@link #readRow}. */
    public Vector joined(int index) {
        return joined[index];
    }

    private static int[] take(int[] values, int[] rows, int count) {
        int[] taken = new int[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }

    /** The columns as they were read, indexed by {@link #readRow}. */
    public Vector[] columns() {
        return columns;
    }

    public int readRow(int row) {
        return readRows == null ? row : readRows[row];
    }

    public long rowNumber(int row) {
        return readRowNumber(readRow(row));
    }

    public long readRowNumber(int readRow) {
        return rowNumbers.applyAsLong(readRow);
    }

    /** Orders the rows of a chunk, compared as arrays, as if each had passed through all steps before the next. */
    public int[] position(int row) {
        int[] position = new int[1 + copies.length];
        position[0] = readRow(row);
        for (int level = 0; level < copies.length; level++) {
            position[1 + level] = copies[level][row];
        }
        return position;
    }

    public String place(int row) {
        return places.apply(readRow(row));
    }
}
