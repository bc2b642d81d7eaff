package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import java.util.Arrays;
import java.util.List;

/**
 * Rows in {@link Pages}, each after its key. A row is a header for each field, then the fields' text with a comma after
 * each, then the parsed value of each typed field. So one copy brings a row back, ready to be written. A header is a
 * {@linkplain Lengths length}: twice that of the text, plus {@link #UNUSUAL} unless it is plain or NULL.
 */
public final class RowStore {
    static final int UNUSUAL = 1;

    /** The header of text that has no length and yet is not NULL. */
    static final int EMPTY_TEXT = UNUSUAL;

    private static final int MOST_USUAL_BYTES = 256;

    // What the rows that are read for one batch may take: as a rule, and if all of them are the longest.
    private static final int USUAL_BATCH_BYTES = 8 << 20;
    private static final int GREATEST_BATCH_BYTES = 128 << 20;

    private final Pages pages;
    private final Type[] types;
    private final int[] typedFields;

    /** A little more than a row's text took in the last batch. Threads may race on it, since any value will do. */
    private int usualBytes = 32;

    private long storedRows;
    private long storedBytes;
    private int longestRow = 1;
    private volatile int rowsABatch;

    public RowStore(Pages pages, List<Type> types) {
        this(pages, types, Integer.MAX_VALUE);
    }

    RowStore(Pages pages, List<Type> types, int rowsABatch) {
        this.rowsABatch = rowsABatch;
        this.pages = pages;
        this.types = types.toArray(new Type[0]);
        int[] typed = new int[types.size()];
        int count = 0;
        for (int field = 0; field < typed.length; field++) {
            typed[count] = field;
            count += this.types[field].isText() ? 0 : 1;
        }
        this.typedFields = Arrays.copyOf(typed, count);
    }

    public Pages pages() {
        return pages;
    }

    /** The address of the row that was stored with the key at {@code keyAddress}. */
    long rowOf(long keyAddress) {
        return StoredKeys.after(pages, keyAddress);
    }

    /** Stores the selected rows, and returns the addresses of their keys in the selection's order. */
    public long[] store(Keys keys, Vector[] columns, Selection rows) {
        try (Pages.Appender appender = pages.appender()) {
            RowWriter writer = writer(columns, rows);
            long[] addresses = new long[rows.count()];
            for (int i = 0; i < addresses.length; i++) {
                addresses[i] = writer.store(keys, i, rows.row(i), appender);
            }
            count(writer);
            return addresses;
        }
    }

    /** Takes note of the rows that a writer has stored, once it is done. */
    synchronized void count(RowWriter writer) {
        storedRows += writer.rows();
        storedBytes += writer.bytes();
        longestRow = Math.max(longestRow, writer.longest());
        long usual = storedBytes / Math.max(1, storedRows) + 1;
        rowsABatch = (int) Math.max(1, Math.min(USUAL_BATCH_BYTES / usual, GREATEST_BATCH_BYTES / longestRow));
    }

    /** How many rows to read for one batch at most, so that long ones do not fill the memory. */
    public int rowsABatch() {
        return rowsABatch;
    }

    /** A way to store any of the selected rows. */
    RowWriter writer(Vector[] columns, Selection rows) {
        TextVector[] texts = new TextVector[columns.length];
        for (int field = 0; field < texts.length; field++) {
            texts[field] = columns[field].text(rows);
        }
        return new RowWriter(texts, typedFields.length == 0 ? null : parsedValues(columns, rows));
    }

    private TextVector parsedValues(Vector[] columns, Selection rows) {
        Vector[] typed = new Vector[typedFields.length];
        Arrays.setAll(typed, i -> columns[typedFields[i]]);
        return ValueVector.stored(typed, rows);
    }

    /** A way to give up to {@code mostRows} of a batch's rows a stored one. */
    public RowReader reader(int batchSize, int mostRows) {
        return new RowReader(this, batchSize, mostRows);
    }

    /** A copy of the rows at the first {@code count} addresses. */
    public Vector[] read(long[] addresses, int count) {
        RowReader reader = reader(count, count);
        reader.read(Selection.identity(count), addresses, count);
        return reader.columns();
    }

    /** A copy of rows that lie one after the other, without keys, from the start of a buffer. */
    Vector[] readPacked(byte[] rows, int count) {
        RowReader reader = reader(count, count);
        for (int row = 0, at = 0; row < count; row++) {
            at = reader.read(row, rows, at);
        }
        return reader.columns();
    }

    Type[] types() {
        return types;
    }

    int[] typedFields() {
        return typedFields;
    }

    int usualBytes() {
        return usualBytes;
    }

    void noteUsualBytes(int bytes) {
        usualBytes = Math.min(MOST_USUAL_BYTES, bytes + 4);
    }

    /** How far from its start a row is likely to end, as far as it is safe to read. */
    int reach() {
        return Math.min(usualBytes, Words.SLACK - 1);
    }
}
