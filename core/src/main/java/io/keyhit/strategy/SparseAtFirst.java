package io.keyhit.strategy;

import io.keyhit.data.MemoryBudget;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import java.util.List;
import java.util.function.Supplier;

/**
 * Starts as {@code sparse}. It becomes {@code cached} when the keys prove so many that loading is the cheaper way on, and
 * goes through the disk when the rows of one batch's keys do not fit in memory.
 */
public final class SparseAtFirst implements Server {
    /** Judges by what has been asked so far. */
    public interface Judge {
        Judge NEVER = (probes, keys, rows) -> false;

        boolean prefersCache(long probes, long keys, long rows);
    }

    private final Sparse sparse;
    private final Judge judge;
    private final Supplier<Server> loader;
    private final Supplier<Server> spiller;
    private volatile Server current;
    private long probes;
    private boolean settled;

    /** The loader and the spiller read the state of the reference that {@code sparse} does, on the calling thread. */
    public SparseAtFirst(Sparse sparse, Judge judge, Supplier<Server> loader, Supplier<Server> spiller) {
        this.spiller = spiller;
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
                    sparse.forget();
                } catch (MemoryBudget.Exceeded e) {
                    // It was larger than it seemed, and asking still works.
                }
            }
            probes += asked.rows().count();
        }
        try {
            return current.serve(asked);
        } catch (MemoryBudget.Exceeded e) {
            return spilled().serve(asked);
        }
    }

    private synchronized Server spilled() {
        if (current.equals(sparse)) {
            settled = true;
            sparse.forget();
            current = spiller.get();
        }
        return current;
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
