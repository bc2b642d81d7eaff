package io.keyhit.data;

import org.jspecify.annotations.Nullable;

/** Parsed or computed values. Parsed ones keep the text that they were read from, since that is what gets written. */
public abstract sealed class ValueVector extends Vector permits NumberVector, TimeVector, BooleanVector {
    private @Nullable TextVector written;

    /** The text that the values were read from, or null if they were computed. */
    public final @Nullable TextVector written() {
        return written;
    }

    public final void setWritten(@Nullable TextVector text) {
        written = text;
    }

    @Override
    public final TextVector text(Selection rows) {
        return written != null ? written : formatted(rows);
    }

    /** The values in Keyhit's own spelling, however they were written. */
    public final TextVector formatted(Selection rows) {
        TextBuilder text = new TextBuilder(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!isNull(row)) {
                format(row, text);
                text.end(row, Slice.PLAIN);
            }
        }
        return text.build();
    }

    @Override
    public final ValueVector take(int[] rows, int count) {
        ValueVector taken = takeValues(rows, count);
        taken.written = written == null ? null : written.take(rows, count);
        return taken;
    }

    final ValueVector takeValues(int[] rows, int count) {
        ValueVector taken = newVector(count);
        for (int i = 0; i < count; i++) {
            taken.copy(i, this, rows[i]);
        }
        return taken;
    }

    abstract ValueVector newVector(int size);

    /** Sets a row to the value of a row in a vector of the same class. */
    public abstract void copy(int row, ValueVector from, int fromRow);

    abstract void format(int row, TextBuilder text);

    /** Appends the value in a binary form that {@link #restore} reads. */
    public abstract void store(int row, TextBuilder out);

    /** For each selected row, the {@linkplain #store stored} values of some vectors of this class, one after the other. */
    public static TextVector stored(Vector[] columns, Selection rows) {
        TextBuilder values = new TextBuilder(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            for (Vector column : columns) {
                ((ValueVector) column).store(rows.row(i), values);
            }
            values.end(rows.row(i));
        }
        return values.build();
    }

    /** Reads a stored value into a row, and returns the position after it. */
    public abstract int restore(int row, byte[] bytes, int at);
}
