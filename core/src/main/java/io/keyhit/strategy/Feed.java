package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.index.Index;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.table.Table;
import java.util.List;
import java.util.function.Function;

/**
 * A reference as a strategy reads it: through its types, its filter and its steps.
 *
 * @param lookup the name of its lookup
 * @param pipeline makes the operators that take the table's rows to some sinks
 */
public record Feed(
        String lookup, Table table, StoredColumns stored, Function<List<? extends Sink>, Operator> pipeline) {
    /** A place for its rows. */
    RowStore newStore(MemoryBudget budget, int threads) {
        return new RowStore(new Pages(budget, threads, "the cache of lookup " + lookup), stored.types());
    }

    /** Indexes a few of the table's rows, on this thread. */
    Index index(Chunks rows, ReferenceTerms terms, RowStore store) {
        Indexer indexer = new Indexer(terms, stored, store, 0);
        Workers.ALONE.scan(rows, pipeline.apply(List.of(indexer)));
        return indexer.finish(Workers.ALONE);
    }
}
