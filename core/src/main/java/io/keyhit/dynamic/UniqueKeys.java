package io.keyhit.dynamic;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyNumbers;
import io.keyhit.index.Keys;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.strategy.Feed;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Stops the loading of a dynamic cache at the first row whose key an earlier one has. With history, only current versions count. */
public final class UniqueKeys implements Feed.Check {
    private final String lookup;
    private final ReferenceTerms terms;
    private final @Nullable Evaluator isCurrent;
    private final Function<Batch, IntFunction<String>> keyDescriber;
    private final KeyNumbers seen;
    private final Turns turns = new Turns();

    private final Pages pages;

    /** Takes over the pages, which are for the keys. */
    public UniqueKeys(
            String lookup,
            ReferenceTerms terms,
            @Nullable Evaluator isCurrent,
            Function<Batch, IntFunction<String>> keyDescriber,
            Pages pages) {
        this.lookup = lookup;
        this.pages = pages;
        this.terms = terms;
        this.isCurrent = isCurrent;
        this.keyDescriber = keyDescriber;
        this.seen = new KeyNumbers(new RowStore(pages, List.of()));
    }

    @Override
    public void add(Batch batch, Lane lane) {
        Probes keyed = terms.keyed(batch);
        Selection rows = isCurrent == null ? keyed.rows() : isCurrent.select(batch, keyed.rows());
        Keys keys = KeyEncoder.encode(keyed.keys(), rows);
        long[] hashes = seen.hashes(keys);
        turns.await(lane);
        int next = seen.count();
        int[] numbers = seen.number(keys, hashes, new Vector[0], rows);
        turns.passAfter(batch, lane);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (numbers[row] != next++) {
                batch.fail(
                        row,
                        RowError.fatal(
                                () -> "the key " + keyDescriber.apply(batch).apply(row) + " is repeated"
                                        + (isCurrent == null ? "" : " among the current versions")
                                        + ", and a dynamic cache has one row for each. Remove the duplicate from the reference of "
                                        + lookup + ", or leave it out with filter."));
                return;
            }
        }
    }

    @Override
    public void close() {
        pages.release();
    }
}
