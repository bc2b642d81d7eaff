package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Trace;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Settles the errors that a step has left on a batch, and hands on the rest of its rows.
 *
 * @param step its name in the rejects file
 * @param where its name in messages; empty for the reading of a table
 * @param rejects null where no row can be rejected
 * @param badRowAdvice what to add to the message of a bad row that stops the run
 */
public record Settler(
        String step,
        String where,
        Tally tally,
        Stage stage,
        @Nullable Rejects rejects,
        boolean rejectsBadRows,
        String badRowAdvice) {
    /**
     * Pushes the rows without errors. If one stops the run, the rows before it are pushed first: a later step may fail
     * on one of those, and the earliest row is the one to report.
     */
    public void pass(Batch batch, Lane lane, Operator next) {
        if (!batch.hasErrors()) {
            next.push(batch, lane);
            return;
        }
        Selection rows = batch.rows();
        int[] kept = new int[rows.count()];
        int count = 0;
        int dropped = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            RowError error = batch.error(row);
            if (error == null) {
                kept[count++] = row;
            } else if (error.effect() == RowError.Effect.DROP || tally.pardons(where, batch.origin(), row, error)) {
                dropped++;
            } else if (rejects != null
                    && (error.effect() == RowError.Effect.REJECT
                            || (error.effect() == RowError.Effect.BAD_ROW && rejectsBadRows))) {
                rejects.add(batch, row, error.step() == null ? step : error.step(), error.reason(), lane);
            } else {
                RowFailure failure = failure(batch, row, error);
                next.push(new Batch(batch.columns(), rows.subset(kept, count), batch.origin(), false), lane);
                throw failure;
            }
        }
        countDropped(dropped);
        stage.addRejected(rows.count() - count - dropped);
        next.push(batch.select(rows.subset(kept, count)), lane);
    }

    void countDropped(int rows) {
        tally.add(Tally.Event.DROPPED, rows);
        stage.addDropped(rows);
    }

    private RowFailure failure(Batch batch, int row, RowError error) {
        Origin origin = batch.origin();
        Trace trace = Trace.of(error, origin, row, origin.place(row) + ", row " + origin.rowNumber(row));
        String message = trace.place() + ": "
                + ((where.isEmpty() || error.step() != null) ? "" : "in " + where + ", ")
                + error.message().get()
                + trace.advice()
                + (error.effect() == RowError.Effect.BAD_ROW ? badRowAdvice : "");
        return new RowFailure(message, origin.rowNumber(row), origin.position(row));
    }
}
