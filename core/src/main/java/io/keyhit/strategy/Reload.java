package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Selection;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.RoutedFinder;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.table.jdbc.Readers;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The strategy {@code reload}: one query for each probe, of the database as it is then. Nothing is remembered. */
public final class Reload implements Server {
    private final Feed feed;
    private final ReferenceTerms terms;
    private final KeyQuery query;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong mostBytes = new AtomicLong();

    public Reload(Feed feed, ReferenceTerms terms, KeyQuery query) {
        this.feed = feed;
        this.terms = terms;
        this.query = query;
    }

    @Override
    public Finder serve(Probes probes) {
        Selection asked = probes.matchable(query.nullsEqual());
        RowStore store = feed.newStore(MemoryBudget.ofHeap(), 1);
        @Nullable Index[] indexes = new Index[asked.batchSize()];
        for (int i = 0; i < asked.count(); i++) {
            for (KeyQuery.Question question : query.questions(probes, asked.slice(i, 1))) {
                Index index = feed.index(
                        query.table().fetch(question.condition(), Readers.State.LATEST, Long.MAX_VALUE), terms, store);
                rows.addAndGet(index.rows());
                indexes[asked.row(i)] = index;
            }
        }
        mostBytes.accumulateAndGet(store.pages().bytes(), Math::max);
        return new RoutedFinder(indexes, store);
    }

    @Override
    public Strategy strategy() {
        return Strategy.RELOAD;
    }

    @Override
    public long rows() {
        return rows.get();
    }

    @Override
    public long bytes() {
        return mostBytes.get();
    }
}
