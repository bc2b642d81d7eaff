package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side's part in a match: values that are compared with the other side's, position by position.
 *
 * @param filter the terms that name only this side
 * @param keys the values that must be equal
 * @param bounds the values in inequalities; one evaluator may stand in several places
 */
public record Terms(@Nullable Evaluator filter, List<Evaluator> keys, List<Evaluator> bounds) {
    /** The values for a batch, and the rows that pass the filter and have no error. */
    record Values(Vector[] keys, Vector[] bounds, Selection rows) {}

    Values evaluate(Batch batch, Selection rows) {
        Selection passed = filter == null ? rows : filter.select(batch, rows);
        return new Values(evaluate(keys, batch, passed), evaluate(bounds, batch, passed), batch.sound(passed));
    }

    @SuppressWarnings("ReferenceEquality") // A value that two terms share has one evaluator.
    static Vector[] evaluate(List<Evaluator> evaluators, Batch batch, Selection rows) {
        Vector[] values = new Vector[evaluators.size()];
        for (int i = 0; i < values.length; i++) {
            boolean repeated = i > 0 && evaluators.get(i) == evaluators.get(i - 1);
            values[i] = repeated ? values[i - 1] : evaluators.get(i).evaluate(batch, rows);
        }
        return values;
    }
}
