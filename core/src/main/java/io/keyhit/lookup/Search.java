package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.index.Candidates;
import io.keyhit.index.Finder;
import io.keyhit.index.Pages;
import io.keyhit.index.Pairs;
import io.keyhit.index.Probe;
import io.keyhit.index.RowStore;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The search for the matches of one batch: probes the matcher, tests its candidates, and knows how far each row got.
 */
final class Search {

    private static final int PAIRS = 2 * Pages.TOUCHED_AT_ONCE;
    private static final int PAIRS_OF_ALL = 2048;
    private static final int GROWTH = 4;

    private final Lookup lookup;
    private final Batch incoming;
    private final Inquiry inquiry;
    private final Finder finder;
    private final Pairs pairs;
    private final int[] states;

    Search(Lookup lookup, Inquiry inquiry) {
        this.lookup = lookup;
        this.inquiry = inquiry;
        this.incoming = inquiry.incoming();
        this.states = inquiry.states();
        this.finder = lookup.matcher().serve(inquiry.probes());
        this.pairs = new Pairs(Math.min(lookup.multipliesRows() ? PAIRS_OF_ALL : PAIRS, store().rowsABatch()));
    }

    /** Probes the rows a few at a time, so that what one step has read is still at hand for the next. */
    void probe(Consumer<Candidates> taker) {
        Probe probe = Probe.of(inquiry.probes().keys(), inquiry.probes().bounds());
        Selection probed = inquiry.probes().rows();
        for (int from = 0; from < probed.count(); from += Pages.TOUCHED_AT_ONCE) {
            taker.accept(finder.probe(probe, probed.slice(from, Pages.TOUCHED_AT_ONCE)));
        }
    }

    /**
     * Looks for each row's first {@code wanted} hits, and gives the first to {@code chosen}. Candidates are tested
     * in rounds that each ask for several times more, so that neither few nor many cost more than they must.
     */
    void best(int wanted, Matches chosen) {
        probe(candidates -> best(candidates, wanted, chosen));
    }

    private void best(Candidates candidates, int wanted, Matches chosen) {
        int count = candidates.rows().count();
        int[] open = Arrays.copyOf(Selection.identity(count), count);
        for (long limit = wanted; count > 0; limit *= GROWTH) {
            count = gather(candidates, open, count, (int) Math.min(limit, Integer.MAX_VALUE), wanted, chosen);
            choose(wanted, chosen);
            count = stillOpen(candidates.rows(), open, count, wanted);
        }
    }

    /** Takes up to {@code limit} candidates of each open probe, and keeps open those that may have more. */
    private int gather(Candidates candidates, int[] open, int count, int limit, int wanted, Matches chosen) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int probe = open[i];
            boolean more = true;
            for (int left = limit; left > 0 && more; ) {
                if (pairs.room() == 0) {
                    choose(wanted, chosen);
                }
                int asked = Math.min(left, pairs.room());
                more = candidates.next(probe, asked, pairs);
                left -= asked;
            }
            open[kept] = probe;
            kept += more ? 1 : 0;
        }
        return kept;
    }

    private int stillOpen(Selection probes, int[] open, int count, int wanted) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = probes.row(open[i]);
            open[kept] = open[i];
            kept += states[row] < wanted && incoming.error(row) == null ? 1 : 0;
        }
        return kept;
    }

    private void choose(int wanted, Matches chosen) {
        int hits = sift(wanted);
        chosen.offer(pairs.rows(), pairs.addresses(), hits);
    }

    /**
     * Tests the waiting pairs, and moves the hits to the front of their arrays, up to {@code wanted} for a row in all.
     * Returns how many those are, and leaves no pair waiting.
     */
    int sift(int wanted) {
        int count = pairs.count();
        int hits = count;
        if (lookup.pairTests().isEmpty()) {
            for (int i = 0; i < count; i++) {
                states[pairs.rows()[i]]++;
            }
        } else if (count > 0) {
            hits = test(wanted);
        }
        pairs.clear();
        return hits;
    }

    /** A pair after those that decided its row is ignored, even if it is bad, as if pairs were tested one by one. */
    private int test(int wanted) {
        PairTests tests = lookup.pairTests();
        Batch tested = tests.batchOf(pairs, incoming, store(), lookup.stored());
        Selection matching =
                tests.terms() == null ? tested.rows() : tests.terms().select(tested, tested.rows());
        Selection meeting =
                tests.condition() == null ? matching : tests.condition().select(tested, matching);
        int hits = 0;
        for (int pair = 0, match = 0, met = 0; pair < pairs.count(); pair++) {
            boolean matches = match < matching.count() && matching.row(match) == pair;
            boolean meets = met < meeting.count() && meeting.row(met) == pair;
            match += matches ? 1 : 0;
            met += meets ? 1 : 0;
            int row = pairs.rows()[pair];
            RowError error = tested.error(pair);
            if (states[row] >= wanted || incoming.error(row) != null) {
                continue;
            }
            if (error != null) {
                incoming.fail(row, error);
            } else if (meets) {
                states[row] = Math.max(states[row], 0) + 1;
                pairs.rows()[hits] = row;
                pairs.addresses()[hits++] = pairs.addresses()[pair];
            } else if (matches && states[row] == Inquiry.MISS) {
                states[row] = Inquiry.UNMET;
            }
        }
        return hits;
    }

    RowStore store() {
        return finder.store();
    }

    Pairs pairs() {
        return pairs;
    }
}
