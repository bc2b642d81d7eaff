package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.lookup.StoredColumns;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one dynamic cache into {@link Cells} and back. */
final class RowCodec {
    private final StoredColumns stored;
    private final int[] positions;
    private final List<Type> types;

    /** The stored columns must be settled. */
    RowCodec(StoredColumns stored) {
        this.stored = stored;
        this.positions = stored.positions();
        this.types = stored.types();
    }

    StoredColumns stored() {
        return stored;
    }

    Cells newView() {
        return new Cells(positions.length);
    }

    int width() {
        return positions.length;
    }

    /** The place among the cells of the reference's column at a position; -1 for -1. */
    int place(int position) {
        return position < 0 ? -1 : stored.place(position);
    }

    int[] places(Set<Integer> columns) {
        return columns.stream().mapToInt(stored::place).toArray();
    }

    /** Encodes rows that were read from the reference's store. */
    Cells.Block encode(Vector[] read, int count, Map<Integer, Evaluator> compared) {
        Batch batch = stored.asRead(read, count);
        return Cells.encode(read, types, evaluate(compared, batch, batch.rows()), batch.rows());
    }

    /** Computes values for the selected rows and encodes them. A row that cannot be computed gets its error on the batch. */
    Cells.Block encode(Roles.Values values, Batch batch, Selection rows) {
        @Nullable Vector[] computed = evaluate(values.values(), batch, rows);
        Vector[] byPosition = new Vector[stored.reference().size()];
        for (int position : values.values().keySet()) {
            byPosition[position] = requireNonNull(computed[place(position)]);
        }
        return Cells.encode(computed, types, evaluate(values.compared(), batch.withColumns(byPosition), rows), rows);
    }

    private @Nullable Vector[] evaluate(Map<Integer, Evaluator> evaluators, Batch batch, Selection rows) {
        @Nullable Vector[] vectors = new Vector[positions.length];
        evaluators.forEach((position, evaluator) -> vectors[place(position)] = evaluator.evaluate(batch, rows));
        return vectors;
    }

    /** A view of one row of constants, which is NULL in the other columns. */
    Cells constant(Roles.Values values) {
        Batch once = Batch.scratch(new Vector[0], 1);
        return newView().of(encode(values, once, once.rows()), 0);
    }

    /** One column of some rows. A row that is not there is NULL. */
    Vector decode(Cells.Block rows, int position) {
        return Cells.decode(rows, place(position), types.get(place(position)));
    }

    /** All stored columns of some rows. */
    Vector[] decode(Cells.Block rows) {
        Vector[] columns = new Vector[positions.length];
        Arrays.setAll(columns, place -> Cells.decode(rows, place, types.get(place)));
        return columns;
    }
}
