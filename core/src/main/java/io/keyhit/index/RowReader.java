package io.keyhit.index;

import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;

/** Copies stored rows into the columns of one batch. A row that is given none is NULL in every column. */
public final class RowReader {
    private final RowStore store;
    private final Pages pages;
    private final int width;

    /** The first record is that of NULLs, which every row is until it is read. */
    private final long[] slices;

    private final int[] records;
    private final ValueVector[] values;
    private byte[] bytes;
    private int size;
    private int count;

    RowReader(RowStore store, int batchSize, int mostRows) {
        this.store = store;
        this.pages = store.pages();
        this.width = store.types().length;
        this.slices = new long[Math.multiplyExact(mostRows + 1, width)];
        this.records = new int[batchSize];
        this.bytes = Words.allocate(width + (long) mostRows * store.usualBytes());
        this.values = new ValueVector[store.typedFields().length];
        for (int i = 0; i < values.length; i++) {
            values[i] = store.types()[store.typedFields()[i]].newVector(batchSize);
        }
        for (; size < width; size++) {
            slices[size] = Slice.of(size, 0) | Slice.NULL | Slice.PLAIN | Slice.JOINED;
            bytes[size] = ',';
        }
    }

    /** Gives each of the first {@code length} rows the stored row at the address of the same index. */
    public void read(int[] rows, long[] addresses, int length) {
        for (int from = 0; from < length && width > 0; from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(length, from + Pages.TOUCHED_AT_ONCE);
            pages.touch(addresses, from, to, store.reach());
            read(rows, addresses, from, to);
        }
    }

    private void read(int[] rows, long[] addresses, int from, int to) {
        for (int i = from; i < to; i++) {
            read(rows[i], pages.page(addresses[i]), pages.offset(addresses[i]));
        }
    }

    /** Returns the position after the stored row. */
    int read(int row, byte[] page, int start) {
        int at = start;
        int record = ++count * width;
        int end = size;
        long flags = Slice.JOINED;
        for (int field = record; field < record + width; field++) {
            int header = Lengths.read(page, at);
            at += Lengths.size(header);
            flags = (header & RowStore.UNUSUAL) == 0 ? flags | Slice.PLAIN : 0;
            int length = header >>> 1;
            slices[field] = header == RowStore.EMPTY_TEXT ? Slice.of(end, 0) : Slice.orNull(end, length) | flags;
            end += length + 1;
        }
        if (end > bytes.length - Words.SLACK || end < 0) {
            bytes = Words.ensure(bytes, Integer.toUnsignedLong(end));
        }
        Words.copy(page, at, bytes, size, end - size);
        at += end - size;
        for (ValueVector vector : values) {
            at = vector.restore(row, page, at);
        }
        records[row] = record;
        size = end;
        return at;
    }

    public Vector[] columns() {
        store.noteUsualBytes(size / (count + 1));
        Vector[] columns = new Vector[width];
        for (int field = 0; field < width; field++) {
            columns[field] = new TextVector(bytes, slices, records, field, (byte) ',');
        }
        for (int i = 0; i < values.length; i++) {
            int field = store.typedFields()[i];
            values[i].setWritten((TextVector) columns[field]);
            columns[field] = values[i];
        }
        return columns;
    }
}
