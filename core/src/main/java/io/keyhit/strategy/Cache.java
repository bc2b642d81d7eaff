package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.IndexFile;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.StoredColumns;
import java.util.ArrayList;
import java.util.List;

/**
 * The strategy {@code cached}: the needed columns of a whole reference, indexed once. They may lie in a file.
 */
public record Cache(Finder finder, long rows, Strategy strategy) implements Server {
    public static Cache of(Index index) {
        return new Cache(index, index.rows(), Strategy.CACHED);
    }

    /** The same cache, as what another strategy has come to. */
    public Cache as(Strategy other) {
        return new Cache(finder, rows, other);
    }

    /** The index of that number in a file. */
    public static Cache of(IndexFile file, int index, ReferenceTerms terms, StoredColumns stored, RowStore store) {
        return new Cache(
                file.finder(index, terms.shape(), store, row -> terms.orderOf(stored.asRead(row, 1))),
                file.rows(index),
                Strategy.CACHED);
    }

    /** Reads the reference once, into a cache for each way that it is compared. If they do not fit, their memory is given back. */
    public static List<Cache> load(Feed feed, List<ReferenceTerms> ways, MemoryBudget budget, Workers workers) {
        MemoryBudget own = budget.part(Long.MAX_VALUE);
        try {
            return fill(feed, ways, own, workers);
        } catch (MemoryBudget.Exceeded e) {
            own.releaseAll();
            throw e;
        }
    }

    private static List<Cache> fill(Feed feed, List<ReferenceTerms> ways, MemoryBudget budget, Workers workers) {
        List<Indexer> indexers = new ArrayList<>();
        for (ReferenceTerms terms : ways) {
            indexers.add(new Indexer(
                    terms,
                    feed.stored(),
                    feed.newStore(budget, workers.threads()),
                    feed.table().estimatedRows()));
        }
        feed.readAll(indexers, workers);
        List<Cache> caches = new ArrayList<>();
        for (Indexer indexer : indexers) {
            caches.add(of(indexer.finish(workers)));
        }
        return caches;
    }

    @Override
    public Finder serve(Probes probes) {
        return finder;
    }

    @Override
    public long bytes() {
        return finder.store().pages().bytes();
    }

    @Override
    public List<Index> wholeIndexes() {
        return finder.wholeIndexes();
    }

    @Override
    public int rowsABatch() {
        return finder.store().rowsABatch();
    }
}
