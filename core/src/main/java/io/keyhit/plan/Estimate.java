package io.keyhit.plan;

import io.keyhit.error.Wording;
import io.keyhit.index.IndexBuilder;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.plan.bind.Reference;
import io.keyhit.table.Table;
import io.keyhit.table.file.FileTable;
import io.keyhit.value.Column;

/**
 * What a lookup's reference is likely to be, before any of it is loaded. A number is -1 if there is no telling.
 *
 * @param bytes what a cache of all its rows would take while it is built
 * @param isUpperBound whether a filter or steps may leave far fewer
 */
record Estimate(long rows, long bytes, boolean isUpperBound) {
    /** What a row takes besides its values: its key, and the notes from which it is indexed. */
    private static final int ROW_BYTES = 28;

    private static final int TYPED_BYTES = 20;
    private static final int DATABASE_TEXT_BYTES = 20;

    /** The columns to store must be settled. */
    static Estimate of(Reference reference) {
        long rows = reference.table().estimatedRows();
        long rowBytes = 0;
        for (Column column : reference.stored().columns()) {
            rowBytes += 2 + bytes(column, reference.table());
        }
        long bytes = 0;
        boolean narrowed = reference.spec().reference().filter() != null
                || !reference.spec().reference().steps().isEmpty();
        for (ReferenceTerms way : reference.ways()) {
            // Values that order the matches are held a second time.
            bytes += rows
                    * (ROW_BYTES
                            + rowBytes * (way.order().isEmpty() ? 1 : 2)
                            + IndexBuilder.indexBytesARow(way.shape()));
            narrowed |= way.terms().filter() != null;
        }
        return new Estimate(rows, rows < 0 ? -1 : bytes, narrowed);
    }

    private static int bytes(Column column, Table table) {
        if (!column.type().isText()) {
            return TYPED_BYTES;
        }
        return table instanceof FileTable && !column.samples().isEmpty()
                ? column.samples().get(0).usualLength()
                : DATABASE_TEXT_BYTES;
    }

    @Override
    public String toString() {
        return rows < 0
                ? "an unknown number of rows"
                : (isUpperBound ? "up to about " : "about ") + Wording.count(rows, "row") + ", " + Wording.bytes(bytes)
                        + " in a cache";
    }
}
