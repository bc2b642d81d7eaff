package io.keyhit;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.Schema;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One row of a result. It is immutable, and holds on to the rows that were made together with it. */
public final class Row {
    /** The rows of one batch. */
    static final class Block {
        private final Schema schema;
        private final Vector[] columns;
        private final Selection rows;
        private final Origin origin;
        private final @Nullable BooleanVector found;

        /** The columns must outlast the batch. */
        Block(Schema schema, Vector[] columns, Batch batch, @Nullable BooleanVector found) {
            this.schema = schema;
            this.columns = columns;
            this.rows = batch.rows();
            this.origin = batch.origin();
            this.found = found;
        }

        void addTo(List<Row> list) {
            for (int i = 0; i < rows.count(); i++) {
                list.add(new Row(this, rows.row(i)));
            }
        }
    }

    private final Block block;
    private final int row;

    private Row(Block block, int row) {
        this.block = block;
        this.row = row;
    }

    /** The position, from 0, of the key that this row answers, or of the source row that it comes from. */
    public long index() {
        return block.origin.rowNumber(row) - 1;
    }

    /** False for the answer to a key without a match, whose values are null or the lookup's defaults. */
    public boolean isHit() {
        return block.found == null || block.found.isTrue(row);
    }

    /** The names of the columns, in order. */
    public List<String> columns() {
        return block.schema.names();
    }

    /** A value as it was written, or null. Letter case does not count in the name. */
    public @Nullable String text(String column) {
        return text(position(column));
    }

    /** As {@link #text(String)}, by the column's position from 0. */
    public @Nullable String text(int column) {
        Vector values = block.columns[column];
        if (values.isNull(row)) {
            return null;
        }
        return values instanceof TextVector text
                ? text.string(row)
                : values.take(new int[] {row}, 1).text(Selection.all(1)).string(0);
    }

    /**
     * A value by its column's type, or null: a {@code String} for text and for a column without a type, else a {@code
     * BigDecimal}, {@code Boolean}, {@code LocalDate}, {@code LocalDateTime} or, for a time with an offset, {@code Instant}.
     */
    public @Nullable Object get(String column) {
        return get(position(column));
    }

    /** As {@link #get(String)}, by the column's position from 0. */
    public @Nullable Object get(int column) {
        return JavaValues.of(
                block.columns[column], row, block.schema.column(column).type());
    }

    private int position(String column) {
        int position = block.schema.indexOf(column);
        if (position < 0) {
            throw KeyhitException.job(block.schema.lacks(column, "the row")
                    + (block.found == null
                            ? ""
                            : " A lookup gives the columns that its match names only if they are in returning."));
        }
        return position;
    }

    /** The names and the values, for people. */
    @Override
    public String toString() {
        StringJoiner all = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < block.schema.size(); i++) {
            all.add(block.schema.column(i).name() + "=" + text(i));
        }
        return all.toString();
    }
}
