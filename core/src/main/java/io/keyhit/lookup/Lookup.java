package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.error.DamagedFile;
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

    /** How many of a probe's first candidates can decide what becomes of it. */
    public int decisiveCandidates() {
        return multipliesRows() || !pairTests.isEmpty() ? Integer.MAX_VALUE : verdicts.hitsWanted();
    }

    /** The same use under {@code on_multiple: all}. If this one takes the last match, that one gives them last first. */
    public Lookup forAllMatches() {
        return new Lookup(
                inputs, precondition, terms, matcher, stored, pairTests, verdicts.forAllMatches(), returned, found);
    }

    /** Whether its matches are tested one by one, so that a row can fail after some have passed. */
    public boolean testsPairs() {
        return !pairTests.isEmpty();
    }

    public boolean multipliesRows() {
        return verdicts.policies().onMultiple() == OnMultiple.ALL;
    }

    /**
     * The added columns for the selected rows, each of which has one match at most. Policies become errors on the
     * batch. A call has no lane. */
    public Vector[] choose(Batch batch, Selection rows, @Nullable Lane lane) {
        long start = System.nanoTime();
        Inquiry inquiry = new Inquiry(this, batch, rows, lane);
        Matches matches = best(inquiry);
        verdicts.apply(inquiry, rows);
        Vector[] columns = matches.columns(batch, batch.sound(rows));
        verdicts.counters().addTime(System.nanoTime() - start);
        return columns;
    }

    private Matches best(Inquiry inquiry) {
        try {
            Search search = new Search(this, inquiry);
            Matches matches = new Matches(
                    this,
                    search.store(),
                    inquiry.rows().batchSize(),
                    inquiry.rows().count());
            search.best(verdicts.hitsWanted(), matches);
            return matches;
        } catch (DamagedFile e) {
            matcher.recover(e);
            inquiry.restart();
            return best(inquiry);
        }
    }

    /**
     * The columns that it adds to the selected rows.
     *
     * @param read the stored columns of each row's match
     * @param answered by row, 1 if it has values there and 0 if it takes the defaults
     * @param hit by row, 1 if it was found
     */
    public Vector[] columns(Vector[] read, byte[] answered, byte[] hit, Batch batch, Selection rows) {
        Vector[] columns = new Vector[returned.size() + (found ? 1 : 0)];
        for (int i = 0; i < returned.size(); i++) {
            Returned column = returned.get(i);
            columns[i] =
                    column.orFallback(stored.column(read, column.position(), answered.length), answered, batch, rows);
        }
        if (found) {
            BooleanVector truths = new BooleanVector(hit.length);
            for (int i = 0; i < rows.count(); i++) {
                truths.set(rows.row(i), hit[rows.row(i)] != 0);
            }
            columns[returned.size()] = truths;
        }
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
