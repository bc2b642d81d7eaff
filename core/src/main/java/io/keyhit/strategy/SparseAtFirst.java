package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import java.util.List;
import java.util.function.Supplier;

/** Starts as {@code sparse}, and becomes {@code cached} when the keys prove so many that loading is the cheaper way on. */
public final class SparseAtFirst implements Server {
    /** Judges by what has been asked so far. */
    public interface Judge {
        boolean prefersCache(long probes, long keys, long rows);
    }

    private final Sparse sparse;
    private final Judge judge;
    private final Supplier<Server> loader;
    private volatile Server current;
    private long probes;
    private boolean settled;

    /** The loader reads the state of the reference that {@code sparse} does, on the calling thread. */
    public SparseAtFirst(Sparse sparse, Judge judge, Supplier<Server> loader) {
        this.sparse = sparse;
        this.judge = judge;
        this.loader = loader;
        this.current = sparse;
    }

    @Override
    public Finder serve(Probes asked) {
        synchronized (this) {
            if (!settled && judge.prefersCache(probes, sparse.keysAsked(), sparse.rows())) {
                settled = true;
                try {
                    current = loader.get();
                } catch (MemoryBudget.Exceeded e) {
                    // It was larger than it seemed, and asking still works.
                }
            }
            probes += asked.rows().count();
        }
        return current.serve(asked);
    }

    @Override
    public Strategy strategy() {
        return current.strategy();
    }

    @Override
    public long rows() {
        return current.rows();
    }

    @Override
    public long bytes() {
        return current.bytes();
    }

    @Override
    public List<Index> wholeIndexes() {
        return current.wholeIndexes();
    }

    @Override
    public int rowsABatch() {
        return current.rowsABatch();
    }
}
