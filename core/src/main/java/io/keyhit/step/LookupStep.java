package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.lookup.Lookup;

/** A connected lookup: adds its columns to each row. */
public final class LookupStep extends Step {
    private final Lookup lookup;
    private final Settler settler;

    private final boolean finishesRows;

    /** It {@code finishesRows} if a row that has passed it and the steps after it is seen by no other. */
    public LookupStep(Lookup lookup, Settler settler, boolean finishesRows, Operator next) {
        super(next);
        this.finishesRows = finishesRows;
        this.lookup = lookup;
        this.settler = settler;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        if (!lookup.multipliesRows()) {
            settler.pass(batch.append(lookup.choose(batch, batch.rows(), lane)), lane, next);
            return;
        }
        lookup.expand(batch, lane, (expanded, copies) -> {
            settler.tally().add(Tally.Event.ADDED, copies);
            settler.pass(expanded, lane, next);
            if (finishesRows && settler.rejects() != null && expanded.size() > 0) {
                settler.rejects().release(expanded.origin(), expanded.size() - 1, lane);
            }
        });
    }
}
