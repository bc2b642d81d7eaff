package io.keyhit.expression;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.value.Column;
import io.keyhit.value.Provenance;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose names and types are settled.
 *
 * @param column its type, and the column that a bad value in it is blamed on (empty if there is none)
 * @param at where it is shown in its code
 */
public record Bound(Column column, Evaluator evaluator, Source source, int at) {
    /** Where the values come from, which decides whose fault a bad one is. */
    public enum Source {
        /** Written in the expression: a mistake in the job. */
        LITERAL,
        /** A reference's column: it stops the run. */
        REFERENCE,
        /** Anything else: a bad row. */
        ROW
    }

    /** The column at {@code index} of the batch, which is thereby demanded. */
    public static Bound ofColumn(Column column, int index, Source source) {
        column.use();
        return new Bound(column, new ColumnAt(index), source, 0);
    }

    /** The first row of {@code value}, in every row. */
    public static Bound ofConstant(Column column, Vector value) {
        return new Bound(column, new Constant(value), Source.ROW, 0);
    }

    public Type type() {
        return column.type();
    }

    public Provenance provenance() {
        return column.lineage().provenance();
    }

    /** The value as a vector of one row, if it is the same in every row. */
    public @Nullable Vector constant() {
        return evaluator instanceof Constant constant ? constant.value() : null;
    }

    public Bound shownAt(int position) {
        return new Bound(column, evaluator, source, position);
    }

    private record ColumnAt(int index) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows) {
            return batch.column(index);
        }
    }
}
