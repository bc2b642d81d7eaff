package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.IndexShape;
import io.keyhit.index.KeyPart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * All that decides which rows of a reference are in a cache, and how they are found.
 *
 * @param order the values that order the matches
 * @param openRanges the ranges in which a NULL bound is no bound
 * @param nullsEqual whether rows with a NULL key are kept, for an incoming NULL to find
 */
public record ReferenceTerms(
        Terms terms, List<Evaluator> order, IndexShape shape, List<OpenRange> openRanges, boolean nullsEqual) {
    /** The same terms, with ties in the order of matches broken by further values. */
    public ReferenceTerms thenBy(List<Evaluator> values, List<KeyPart> parts) {
        List<Evaluator> allValues = new ArrayList<>(order);
        allValues.addAll(values);
        List<KeyPart> allParts = new ArrayList<>(shape.order());
        allParts.addAll(parts);
        return new ReferenceTerms(
                terms, allValues, new IndexShape(shape.bounds(), allParts, shape.reversed()), openRanges, nullsEqual);
    }

    /** The keys of those rows of a batch of the reference that some incoming row could match. */
    public Probes keyed(Batch batch) {
        Terms.Values values = terms.evaluate(batch, batch.sound(batch.rows()));
        return new Probes(values.keys(), values.bounds(), batch.sound(matchable(values, batch)), batch, null);
    }

    /** As {@link #keyed}, for rows that are indexed later, if at all: it finds every bad value that indexing them would. */
    public Probes checked(Batch batch) {
        Probes keyed = keyed(batch);
        orderOf(new Terms.Values(keyed.keys(), keyed.bounds(), keyed.rows()), batch, keyed.rows());
        return new Probes(keyed.keys(), keyed.bounds(), batch.sound(keyed.rows()), batch, null);
    }

    /** The same terms for rows that have been {@linkplain #checked checked}, and so have passed the filter. */
    public ReferenceTerms ofKeptRows() {
        return new ReferenceTerms(new Terms(null, terms.keys(), terms.bounds()), order, shape, openRanges, nullsEqual);
    }

    /** The values that order a batch of the reference's rows, which are known to be sound. */
    public Vector[] orderOf(Batch batch) {
        return Terms.evaluate(order, batch, batch.rows());
    }

    /** The values that order some rows. An as-of lookup is ordered by its bound, which is read once. */
    @SuppressWarnings("ReferenceEquality") // A value that two terms share has one evaluator.
    Vector[] orderOf(Terms.Values values, Batch batch, Selection rows) {
        Vector[] vectors = new Vector[order.size()];
        for (int i = 0; i < vectors.length; i++) {
            int bound = terms.bounds().size() - 1;
            while (bound >= 0 && terms.bounds().get(bound) != order.get(i)) {
                bound--;
            }
            vectors[i] = bound >= 0 ? values.bounds()[bound] : order.get(i).evaluate(batch, rows);
        }
        return vectors;
    }
    /**
     * The bounds from position {@code from} up to {@code to}, which hold one incoming value between them.
     *
     * @param needsOne whether a row with none of them stops the run
     */
    public record OpenRange(int from, int to, boolean needsOne, String columns) {
        /** What is said of a row with none of them. */
        public String complaint() {
            return "the range has neither bound (" + columns
                    + "), so it would match everything. Set null_bounds to open if that is meant, or to never.";
        }
    }

    /** The rows that some incoming row could match. A row with no bound at all may get an error. */
    Selection matchable(Terms.Values values, Batch batch) {
        Selection rows = values.rows();
        for (int i = 0; i < values.keys().length && !nullsEqual; i++) {
            rows = values.keys()[i].notNull(rows);
        }
        boolean[] open = new boolean[values.bounds().length];
        for (OpenRange range : openRanges) {
            Arrays.fill(open, range.from(), range.to(), true);
            if (range.needsOne()) {
                failUnbounded(range, values.bounds(), rows, batch);
            }
        }
        for (int i = 0; i < open.length; i++) {
            rows = open[i] ? rows : values.bounds()[i].notNull(rows);
        }
        return rows;
    }

    private static void failUnbounded(OpenRange range, Vector[] bounds, Selection rows, Batch batch) {
        for (int i = 0; i < rows.count(); i++) {
            int bound = range.from();
            while (bound < range.to() && bounds[bound].isNull(rows.row(i))) {
                bound++;
            }
            if (bound == range.to()) {
                batch.fail(rows.row(i), RowError.fatal(range::complaint));
            }
        }
    }
}
