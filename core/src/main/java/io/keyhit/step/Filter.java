package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;

/** Keeps the rows for which a condition is true. */
public final class Filter extends Step {
    private final Evaluator condition;
    private final Settler settler;

    public Filter(Evaluator condition, Settler settler, Operator next) {
        super(next);
        this.condition = condition;
        this.settler = settler;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        BooleanVector truth = (BooleanVector) condition.evaluate(batch, batch.rows());
        Selection kept = batch.hasErrors()
                ? batch.rows().where(row -> truth.isTrue(row) || batch.error(row) != null)
                : truth.where(true, batch.rows());
        settler.countDropped(batch.rows().count() - kept.count());
        settler.pass(batch.narrow(kept), lane, next);
    }
}
