package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyNumbers;
import io.keyhit.index.Keys;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.step.Room;
import io.keyhit.table.jdbc.Readers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The strategy {@code blocked}: gathers the incoming keys, and loads only the reference rows that have one of them. */
public final class Blocked implements Gatherer, Server {
    private static final int KEYS_AT_ONCE = 4096;
    private static final long LEAST_FETCH_BYTES = 1 << 20;

    private final Feed feed;
    private final ReferenceTerms terms;
    private final Blocks blocks;
    private final Room room;
    private final MemoryBudget budget;
    private @Nullable KeyNumbers keys;
    private @Nullable Index index;
    private volatile boolean hopeless;

    public Blocked(Feed feed, ReferenceTerms terms, Blocks blocks, Room room) {
        this.feed = feed;
        this.terms = terms;
        this.blocks = blocks;
        this.room = room;
        this.budget = room.caches().part(Long.MAX_VALUE);
    }

    @Override
    public void gather(Probes probes, Lane lane) {
        Probes asked = hopeless ? null : blocks.of(probes);
        if (asked == null) {
            hopeless = true;
            return;
        }
        Selection rows = asked.matchable(terms.nullsEqual());
        Keys encoded = KeyEncoder.encode(asked.keys(), rows);
        // A database is asked by the values, and a file's rows need only be recognized.
        Vector[] kept = blocks.query() == null ? new Vector[0] : asked.keys();
        synchronized (this) {
            if (hopeless) {
                return;
            }
            try {
                KeyNumbers known = keys(kept);
                known.number(encoded, known.hashes(encoded), kept, rows);
            } catch (MemoryBudget.Exceeded e) {
                hopeless = true;
            }
        }
    }

    @Override
    public @Nullable Server prepare() {
        try {
            if (!hopeless) {
                KeyNumbers known = keys(new Vector[0]);
                Indexer indexer = new Indexer(
                        terms,
                        feed.stored(),
                        feed.newStore(budget, room.workers().threads()),
                        known.count());
                KeyQuery query = blocks.query();
                if (query == null) {
                    feed.readAll(List.of(keeping(number -> number >= 0, indexer)), room.workers());
                } else {
                    room.workers()
                            .forEach(
                                    (known.count() + KEYS_AT_ONCE - 1) / KEYS_AT_ONCE,
                                    stretch -> ask(query, stretch * KEYS_AT_ONCE, indexer));
                }
                index = indexer.finish(room.workers());
                return this;
            }
        } catch (MemoryBudget.Exceeded e) {
            // The caller goes on through the disk.
        }
        budget.releaseAll();
        return null;
    }

    /** The keys so far, with which values like these are kept. */
    private KeyNumbers keys(Vector[] kept) {
        if (keys == null) {
            keys = new KeyNumbers(new RowStore(
                    new Pages(budget, 1, "the keys of lookup " + feed.lookup()),
                    Arrays.stream(kept).map(Vectors::typeOf).toList()));
        }
        return keys;
    }

    /** A database may give a row for more keys than Keyhit would, so each query keeps only the rows of its own. */
    private void ask(KeyQuery query, int first, Indexer indexer) {
        int count = Math.min(KEYS_AT_ONCE, requireNonNull(keys).count() - first);
        Batch values = Batch.scratch(keys.rows(first, count), count);
        Probes probes = new Probes(values.columns(), new Vector[0], values.rows(), values, null);
        for (KeyQuery.Question question : query.questions(probes, values.rows())) {
            BitSet own = new BitSet(count);
            IntStream.range(0, question.rows().count())
                    .map(question.rows()::row)
                    .forEach(own::set);
            feed.read(
                    query.table()
                            .fetch(
                                    question.condition(),
                                    Readers.State.STEADY,
                                    Math.max(LEAST_FETCH_BYTES, room.caches().free())),
                    List.of(keeping(number -> number >= first && own.get(number - first), indexer)),
                    Workers.ALONE);
        }
    }

    private Sink keeping(IntPredicate wanted, Indexer indexer) {
        return (batch, lane) -> {
            Probes keyed = blocks.reference().keyed(batch);
            int[] numbers = numbers(keyed.keys(), keyed.rows());
            Selection kept = keyed.rows().where(row -> wanted.test(numbers[row]));
            if (!kept.isEmpty()) {
                indexer.add(batch.narrow(kept), lane);
            }
        };
    }

    private int[] numbers(Vector[] values, Selection rows) {
        Keys encoded = KeyEncoder.encode(values, rows);
        return requireNonNull(keys).find(encoded, keys.hashes(encoded), rows);
    }

    @Override
    public Finder serve(Probes probes) {
        Probes asked = blocks.of(probes);
        Selection rows = asked == null ? probes.rows() : asked.matchable(terms.nullsEqual());
        int[] numbers = asked == null ? null : numbers(asked.keys(), rows);
        if (numbers == null || !rows.where(row -> numbers[row] < 0).isEmpty()) {
            throw Gatherer.sourceChanged(feed.lookup());
        }
        return requireNonNull(index);
    }

    @Override
    public Strategy strategy() {
        return Strategy.BLOCKED;
    }

    @Override
    public long rows() {
        return requireNonNull(index).rows();
    }

    @Override
    public long bytes() {
        return budget.taken();
    }

    @Override
    public int rowsABatch() {
        return requireNonNull(index).store().rowsABatch();
    }
}
