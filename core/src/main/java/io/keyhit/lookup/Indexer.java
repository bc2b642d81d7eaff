package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Workers;
import io.keyhit.index.Index;
import io.keyhit.index.IndexBuilder;
import io.keyhit.index.RowStore;

/** Builds an index of the reference rows that it is given, which may be all of them or only some. */
public final class Indexer implements Sink {
    private final ReferenceTerms terms;
    private final int[] stored;
    private final IndexBuilder builder;

    /** {@code store} is for the stored columns. The estimate is -1 if there is none. */
    public Indexer(ReferenceTerms terms, StoredColumns stored, RowStore store, long estimatedRows) {
        this.terms = terms;
        this.stored = stored.positions();
        this.builder = new IndexBuilder(terms.shape(), store, estimatedRows);
    }

    @Override
    public void add(Batch batch, Lane lane) {
        Terms.Values values = terms.terms().evaluate(batch, batch.sound(batch.rows()));
        Selection rows = terms.matchable(values, batch);
        Vector[] order = terms.orderOf(values, batch, rows);
        builder.add(
                batch.sound(rows),
                new IndexBuilder.Columns(values.keys(), values.bounds(), order, batch.columns(stored)),
                lane.chunk());
    }

    /** See {@link IndexBuilder#bytesBesideRows}. */
    public long bytesBesideRows() {
        return builder.bytesBesideRows();
    }

    public boolean isFull() {
        return builder.isFull();
    }

    public Index finish(Workers workers) {
        return builder.build(workers);
    }
}
