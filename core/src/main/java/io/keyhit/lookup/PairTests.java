package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.Pairs;
import io.keyhit.index.RowStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is tested for each pair of an incoming row and a candidate, because no index can answer it.
 *
 * @param terms the rest of {@code match}: a candidate that fails it is no match
 * @param condition the part of {@code condition} that names the reference: a match that fails it is left out
 * @param columns the columns of the batch of pairs that the two are evaluated on
 */
public record PairTests(@Nullable Evaluator terms, @Nullable Evaluator condition, List<Source> columns) {
    /** One of a lookup's inputs, or one of its reference's columns, which is stored. */
    public record Source(boolean stored, int index) {}

    boolean isEmpty() {
        return terms == null && condition == null;
    }

    Batch batchOf(Pairs pairs, Batch incoming, RowStore store, StoredColumns kept) {
        Vector[] stored = null;
        Vector[] vectors = new Vector[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            Source source = columns.get(i);
            if (source.stored()) {
                stored = stored == null ? store.read(pairs.addresses(), pairs.count()) : stored;
                vectors[i] = kept.column(stored, source.index(), pairs.count());
            } else {
                vectors[i] = incoming.column(source.index()).take(pairs.rows(), pairs.count());
            }
        }
        return Batch.scratch(vectors, pairs.count());
    }
}
