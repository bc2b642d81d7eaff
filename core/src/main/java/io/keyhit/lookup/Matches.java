package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.RowReader;
import io.keyhit.index.RowStore;
import java.util.List;

/** The match that each row of a batch has taken, read while it is still in the processor's cache. */
final class Matches {
    private final Lookup lookup;
    private final RowReader reader;
    private final byte[] taken;

    Matches(Lookup lookup, RowStore store, int batchSize, int mostMatches) {
        this.lookup = lookup;
        this.reader = store.reader(batchSize, lookup.returned().isEmpty() ? 0 : mostMatches);
        this.taken = new byte[batchSize];
    }

    /** Gives each of the first {@code count} rows the match at its address, unless it has one. Changes the arrays. */
    void offer(int[] rows, long[] addresses, int count) {
        int first = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[first] = row;
            addresses[first] = addresses[i];
            first += 1 - taken[row];
            taken[row] = 1;
        }
        if (!lookup.returned().isEmpty()) {
            reader.read(rows, addresses, first);
        }
    }

    /** The columns that the lookup adds to the selected rows. */
    Vector[] columns(Batch batch, Selection rows) {
        Vector[] stored = reader.columns();
        List<Returned> returned = lookup.returned();
        Vector[] columns = new Vector[returned.size() + (lookup.found() ? 1 : 0)];
        for (int i = 0; i < returned.size(); i++) {
            Returned column = returned.get(i);
            columns[i] =
                    withFallback(column, lookup.stored().column(stored, column.position(), taken.length), batch, rows);
        }
        if (lookup.found()) {
            BooleanVector found = new BooleanVector(taken.length);
            for (int i = 0; i < rows.count(); i++) {
                found.set(rows.row(i), taken[rows.row(i)] != 0);
            }
            columns[returned.size()] = found;
        }
        return columns;
    }

    private Vector withFallback(Returned column, Vector values, Batch batch, Selection rows) {
        Evaluator fallback = column.fallback();
        Selection lacking = fallback == null ? null : rows.marked(taken, (byte) 0, true);
        if (fallback == null || lacking == null || lacking.isEmpty()) {
            return values;
        }
        List<Vector> parts = List.of(values, fallback.evaluate(batch, lacking));
        return Vectors.merge(column.type(), parts, List.of(rows.marked(taken, (byte) 0, false), lacking), taken.length);
    }
}
