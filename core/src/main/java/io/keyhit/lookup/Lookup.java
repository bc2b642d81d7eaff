package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.job.Policies.OnMultiple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of a lookup, by a step or by a call in an expression. It keeps no state of a batch, so all threads share it.
 *
 * @param inputs the incoming values that its terms and condition name. Those evaluate a batch of just these columns.
 * @param precondition the part of {@code condition} that names no reference column
 * @param found whether a column after the returned ones says if there was a hit
 */
public record Lookup(
        List<Evaluator> inputs,
        @Nullable Evaluator precondition,
        Terms terms,
        Matcher matcher,
        StoredColumns stored,
        PairTests pairTests,
        Verdicts verdicts,
        List<Returned> returned,
        boolean found) {

    public boolean multipliesRows() {
        return verdicts.policies().onMultiple() == OnMultiple.ALL;
    }

    /**
     * The added columns for the selected rows, each of which has one match at most. Policies become errors on the
     * batch. A call has no lane. */
    public Vector[] choose(Batch batch, Selection rows, @Nullable Lane lane) {
        long start = System.nanoTime();
        Search search = new Search(this, batch, rows, lane);
        Matches matches = new Matches(this, search.store(), batch.size(), rows.count());
        search.best(verdicts.needsSecondMatch() ? 2 : 1, matches);
        verdicts.apply(search);
        Vector[] columns = matches.columns(batch, batch.sound(rows));
        verdicts.counters().addTime(System.nanoTime() - start);
        return columns;
    }

    /** Takes the rows that {@link #expand} makes. */
    public interface Expanded {
        /** {@code copies} is how many of the batch's rows are not the first that came of their incoming row. */
        void accept(Batch batch, int copies);
    }

    /** Gives a row for each match, with the added columns, in batches of bounded size. */
    public void expand(Batch batch, Lane lane, Expanded output) {
        new Expansion(this, batch, lane, output).run();
    }
}
