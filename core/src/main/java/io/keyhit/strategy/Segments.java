package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.MemoryBudget;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.flow.Workers;
import io.keyhit.index.Index;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.index.RowStore;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Indexes a reference of any size within an allowance of memory. Whenever the rows so far fill that, they are indexed and
 * written to a file as one segment.
 */
public final class Segments implements Sink {
    private final Feed feed;
    private final List<ReferenceTerms> ways;
    private final long allowance;
    private final long rowsASegment;
    private final int threads;
    private final Supplier<IndexFileWriter> opener;
    private final Turns turns = new Turns();
    /** Threads add rows under its read lock, so a full segment waits for those that it has been given. */
    private final ReadWriteLock adding = new ReentrantReadWriteLock();

    private @Nullable IndexFileWriter file;
    private Segment segment;

    private final class Segment {
        final RowStore store;
        final List<Indexer> indexers = new ArrayList<>();

        Segment(int firstPage, long estimatedRows) {
            store = feed.newStore(MemoryBudget.ofHeap(), threads, firstPage);
            for (ReferenceTerms terms : ways) {
                indexers.add(new Indexer(terms, feed.stored(), store, estimatedRows));
            }
        }

        boolean isFull() {
            long bytes = store.pages().bytes();
            for (Indexer indexer : indexers) {
                bytes += indexer.bytesBesideRows();
            }
            return bytes > allowance || indexers.get(0).isFull();
        }

        List<Index> finish(Workers workers) {
            return indexers.stream().map(indexer -> indexer.finish(workers)).toList();
        }
    }

    /** The file is opened only when it is needed. The columns that order the matches must be among the stored ones. */
    public Segments(
            Feed feed,
            List<ReferenceTerms> ways,
            long estimatedRows,
            long allowance,
            int threads,
            Supplier<IndexFileWriter> opener) {
        this.feed = feed;
        this.ways = ways;
        this.allowance = allowance;
        this.threads = threads;
        this.opener = opener;
        this.rowsASegment = Math.min(estimatedRows, allowance / Long.SIZE);
        this.segment = new Segment(1, rowsASegment);
    }

    @Override
    public void add(Batch batch, Lane lane) {
        turns.await(lane);
        if (segment.isFull()) {
            adding.writeLock().lock();
            try {
                write(segment.finish(Workers.ALONE));
                segment = new Segment(requireNonNull(file).nextPage(), rowsASegment);
            } finally {
                adding.writeLock().unlock();
            }
        }
        Segment current = segment;
        adding.readLock().lock();
        try {
            turns.passAfter(batch, lane);
            for (Indexer indexer : current.indexers) {
                indexer.add(batch, lane);
            }
        } finally {
            adding.readLock().unlock();
        }
    }

    private void write(List<Index> indexes) {
        file = file == null ? opener.get() : file;
        file.add(segment.store, indexes);
    }

    /**
     * Indexes the last rows. Returns an index for each way if the whole reference is in memory, and else null.
     *
     * @param alwaysWrites whether it goes to the file even then
     */
    public @Nullable List<Index> finish(boolean alwaysWrites, Workers workers) {
        boolean whole = file == null;
        List<Index> indexes = segment.finish(workers);
        if (alwaysWrites || !whole) {
            write(indexes);
        }
        if (!whole) {
            segment.store.pages().release();
        }
        return whole ? indexes : null;
    }
}
