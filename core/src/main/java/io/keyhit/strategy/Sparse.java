package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyNumbers;
import io.keyhit.index.Keys;
import io.keyhit.index.RoutedFinder;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The strategy {@code sparse}: asks the database for the keys that come. Each answer is indexed on its own, and each key
 * remembers its answer, hit or miss. Every thread asks for its own batch, so one waits while another writes.
 */
public final class Sparse implements Server {
    private static final long LEAST_LIMIT = 8 << 20;

    private final Feed feed;
    private final ReferenceTerms terms;
    private final KeyQuery query;
    private final long allowance;
    private final long limit;
    private final int threads;
    private final AtomicLong rows = new AtomicLong();
    private Memory memory;
    private long mostBytes;
    private long keysAsked;

    /** All that is remembered. Once it is full it is forgotten whole; the batches in flight keep it while they need it. */
    private final class Memory {
        final RowStore store = feed.newStore(new MemoryBudget(limit), threads);
        final KeyNumbers keys = new KeyNumbers(new RowStore(store.pages(), List.of()));
        /** By the key's number; null for a key that no column could hold. */
        final List<@Nullable FutureTask<Index>> answers = new ArrayList<>();
    }

    /**
     * Half of the allowance is for what it remembers, and half for the batches in flight.
     *
     * @param strict whether it throws {@link MemoryBudget.Exceeded} when those need more
     */
    public Sparse(Feed feed, ReferenceTerms terms, KeyQuery query, long allowance, boolean strict, int threads) {
        this.limit = strict
                ? Math.max(allowance, LEAST_LIMIT)
                : MemoryBudget.ofHeap().limit();
        this.feed = feed;
        this.terms = terms;
        this.query = query.byKeys();
        this.allowance = allowance;
        this.threads = threads;
        this.memory = new Memory();
    }

    @Override
    public Finder serve(Probes probes) {
        Selection asked = probes.matchable(query.nullsEqual());
        Keys keys = KeyEncoder.encode(query.values(probes), asked);
        List<@Nullable FutureTask<Index>> answers = new ArrayList<>(asked.count());
        List<FutureTask<Index>> own;
        RowStore store;
        synchronized (this) {
            if (bytesNow() > allowance / 2) {
                forget();
            }
            store = memory.store;
            int[] numbers = memory.keys.number(keys, memory.keys.hashes(keys), new Vector[0], asked);
            own = askForNew(probes, asked, numbers, store);
            for (int i = 0; i < asked.count(); i++) {
                answers.add(memory.answers.get(numbers[asked.row(i)]));
            }
        }
        own.forEach(FutureTask::run);
        @Nullable Index[] indexes = new Index[asked.batchSize()];
        for (int i = 0; i < asked.count(); i++) {
            FutureTask<Index> answer = answers.get(i);
            indexes[asked.row(i)] = answer == null ? null : await(answer);
        }
        return new RoutedFinder(indexes, store);
    }

    /** Gives each key that has just been numbered an answer, which is still to be fetched. */
    private List<FutureTask<Index>> askForNew(Probes probes, Selection asked, int[] numbers, RowStore store) {
        List<@Nullable FutureTask<Index>> answers = memory.answers;
        // Keys are numbered in order of first appearance.
        Selection fresh = asked.where(row -> numbers[row] == answers.size() && answers.add(null));
        keysAsked += fresh.count();
        List<FutureTask<Index>> own = new ArrayList<>();
        for (KeyQuery.Question question : query.questions(probes, fresh)) {
            FutureTask<Index> answer = new FutureTask<>(() -> fetch(question.condition(), store));
            for (int i = 0; i < question.rows().count(); i++) {
                answers.set(numbers[question.rows().row(i)], answer);
            }
            own.add(answer);
        }
        return own;
    }

    private Index fetch(Sql condition, RowStore store) {
        Index index = feed.index(query.table().fetch(condition, Readers.State.STEADY, limit), terms, store);
        rows.addAndGet(index.rows());
        return index;
    }

    private static Index await(FutureTask<Index> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw Workers.unchecked(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            throw KeyhitException.interrupted();
        }
    }

    synchronized void forget() {
        mostBytes = bytes();
        memory = new Memory();
    }

    private long bytesNow() {
        return memory.store.pages().bytes();
    }

    /** How many keys it has asked for. */
    synchronized long keysAsked() {
        return keysAsked;
    }

    @Override
    public Strategy strategy() {
        return Strategy.SPARSE;
    }

    @Override
    public long rows() {
        return rows.get();
    }

    @Override
    public synchronized long bytes() {
        return Math.max(mostBytes, bytesNow());
    }
}
