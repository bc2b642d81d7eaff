package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import java.util.ArrayList;
import java.util.List;

/** The strategy {@code cached}: the needed columns of a whole reference, loaded once. */
public record Cache(Index index) implements Server {
    /** Reads the reference once, into a cache for each way that it is compared. */
    public static List<Server> load(Feed feed, List<ReferenceTerms> ways, MemoryBudget budget, Workers workers) {
        List<Indexer> indexers = new ArrayList<>();
        for (ReferenceTerms terms : ways) {
            indexers.add(new Indexer(
                    terms,
                    feed.stored(),
                    feed.newStore(budget, workers.threads()),
                    feed.table().estimatedRows()));
        }
        workers.scan(feed.table().scan(), feed.pipeline().apply(indexers));
        List<Server> caches = new ArrayList<>();
        for (Indexer indexer : indexers) {
            caches.add(new Cache(indexer.finish(workers)));
        }
        return caches;
    }

    @Override
    public Finder serve(Probes probes) {
        return index;
    }

    @Override
    public long rows() {
        return index.rows();
    }

    @Override
    public long bytes() {
        return index.store().pages().bytes();
    }

    @Override
    public int rowsABatch() {
        return index.store().rowsABatch();
    }
}
