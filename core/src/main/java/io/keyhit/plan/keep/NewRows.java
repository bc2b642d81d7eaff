package io.keyhit.plan.keep;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.dynamic.Changes;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.expression.Evaluator;
import io.keyhit.plan.bind.DynamicPlan;
import io.keyhit.plan.bind.Reference;
import java.util.BitSet;

/** Checks that the next run will load the rows that this one adds, since it would otherwise add them again. */
final class NewRows {
    private static final int ROWS_AT_ONCE = 1024;

    private final Reference reference;
    private final DynamicPlan dynamic;

    NewRows(Reference reference, DynamicPlan dynamic) {
        this.reference = reference;
        this.dynamic = dynamic;
    }

    /** The indexes of those that are not closed versions, which a reference may well leave out. */
    BitSet current(Changes.Rows rows) {
        Evaluator isCurrent = dynamic.currentTest();
        if (isCurrent != null) {
            return meeting(isCurrent, rows);
        }
        BitSet all = new BitSet();
        all.set(0, rows.count());
        return all;
    }

    void requireFilter(Changes.Rows rows) {
        Evaluator filter = reference.filter();
        if (filter == null) {
            return;
        }
        BitSet lost = current(rows);
        lost.andNot(meeting(filter, rows));
        if (!lost.isEmpty()) {
            throw KeyhitException.data(
                    "lookup " + reference.name() + ": " + Wording.count(lost.cardinality(), "new row")
                            + " for " + reference.table().name() + " would not meet its filter, the first with "
                            + dynamic.describeKey(rows.read(lost.nextSetBit(0), 1))
                                    .apply(0)
                            + ", so each run would add them again. Fill the filter's columns in set, widen it, or use insert: false.");
        }
    }

    private static BitSet meeting(Evaluator test, Changes.Rows rows) {
        BitSet meeting = new BitSet();
        for (int from = 0; from < rows.count(); from += ROWS_AT_ONCE) {
            Batch batch = rows.read(from, Math.min(ROWS_AT_ONCE, rows.count() - from));
            Selection met = test.select(batch, batch.rows());
            for (int i = 0; i < met.count(); i++) {
                meeting.set(from + met.row(i));
            }
        }
        return meeting;
    }
}
