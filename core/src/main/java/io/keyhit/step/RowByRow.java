package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;

/** Takes one row at a time through all that follows, in order, so that each sees what the rows before it have changed. */
public final class RowByRow extends Step {
    private static final int[] FIRST_COPY = {0};

    private final Turns turns = new Turns();

    public RowByRow(Operator next) {
        super(next);
    }

    @Override
    public void push(Batch batch, Lane lane) {
        turns.await(lane);
        int count = batch.rows().count();
        if (count <= 1) {
            next.push(batch, lane);
        }
        for (int i = 0; i < count && count > 1; i++) {
            int[] row = {batch.rows().row(i)};
            next.push(
                    new Batch(
                            Vectors.take(batch.columns(), row, 1),
                            Selection.all(1),
                            batch.origin().multiplied(row, FIRST_COPY, 1),
                            batch.endsChunk() && i == count - 1),
                    lane);
        }
        turns.passAfter(batch, lane);
    }
}
