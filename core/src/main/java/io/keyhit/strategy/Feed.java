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
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reference as a strategy reads it: through its types, its filter and its steps.
 *
 * @param lookup the name of its lookup
 * @param rows gives all of the table's rows that are wanted
 * @param pipeline makes the operators that take the table's rows to some sinks
 * @param check makes what must also see a whole reference, if anything must
 */
public record Feed(
        String lookup,
        Table table,
        Supplier<Chunks> rows,
        StoredColumns stored,
        Function<List<? extends Sink>, Operator> pipeline,
        @Nullable Supplier<Check> check) {
    /** A sink that only looks at the rows. */
    public interface Check extends Sink, AutoCloseable {
        @Override
        void close();
    }

    /** The same reference, with its rows from elsewhere than a plain scan. */
    public Feed from(Supplier<Chunks> others) {
        return new Feed(lookup, table, others, stored, pipeline, check);
    }

    /** Takes all of the table's rows to the sinks. */
    public void readAll(List<? extends Sink> sinks, Workers workers) {
        try (Check checking = check == null ? null : check.get()) {
            List<Sink> all = new ArrayList<>(sinks);
            if (checking != null) {
                all.add(0, checking);
            }
            try (Chunks chunks = rows.get()) {
                read(chunks, all, workers);
            }
        }
    }
    /** A place for its rows. */
    RowStore newStore(MemoryBudget budget, int threads) {
        return newStore(budget, threads, 1);
    }

    /** One whose addresses come after those of the pages before {@code firstPage}. */
    RowStore newStore(MemoryBudget budget, int threads, int firstPage) {
        return new RowStore(new Pages(budget, threads, purpose(), firstPage), stored.types());
    }

    public String purpose() {
        return "the cache of lookup " + lookup;
    }

    /** Takes some or all of the table's rows to the sinks. */
    void read(Chunks chunks, List<? extends Sink> sinks, Workers workers) {
        workers.scan(chunks, pipeline.apply(sinks));
    }

    /** Indexes a few of the table's rows, on this thread. */
    Index index(Chunks chunks, ReferenceTerms terms, RowStore store) {
        Indexer indexer = new Indexer(terms, stored, store, 0);
        read(chunks, List.of(indexer), Workers.ALONE);
        return indexer.finish(Workers.ALONE);
    }
}
