package io.keyhit.strategy;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Cursor;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.Keys;
import io.keyhit.index.RoutedFinder;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Indexer;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The strategy {@code merge}: walks two sorted tables. Each batch indexes the reference rows that have its keys. Those of its
 * last key are indexed for the next batch too, which may begin with the same key.
 */
public final class Merge implements Server {
    private static final String ADVICE =
            " Sort it as match compares its key, where text has 10 before 9 unless types says integer, or remove sorted.";

    private final Feed feed;
    private final ReferenceTerms terms;
    private final Supplier<Chunks> scanner;
    private @Nullable Walk walk;
    private long rows;
    private long mostBytes;

    /** The scanner gives the table's rows in order. */
    public Merge(Feed feed, ReferenceTerms terms, Supplier<Chunks> scanner) {
        this.feed = feed;
        this.terms = terms;
        this.scanner = scanner;
    }

    /** A batch of the reference, and how many of its keys have been passed. */
    private static final class Ahead {
        final Batch batch;
        final Selection rows;
        final Keys keys;
        int passed;

        Ahead(Batch batch, Selection rows, Keys keys) {
            this.batch = batch;
            this.rows = rows;
            this.keys = keys;
        }
    }

    /** One pass over both tables. */
    private final class Walk implements Sink {
        final Turns turns = new Turns();
        final Deque<Ahead> ahead = new ArrayDeque<>();
        final Cursor cursor = new Cursor(scanner.get(), feed.pipeline().apply(List.of(this)));
        byte[] lastReferenceKey = {};
        byte[] lastKey = {};
        /** Has the rows of the last key, and is where the next batch's go. */
        RowStore store = newStore();

        @Nullable
        Index lastRows;

        @Override
        public void add(Batch batch, Lane lane) {
            Probes keyed = terms.checked(batch);
            Keys keys = KeyEncoder.encode(keyed.keys(), keyed.rows());
            int sorted = keys.ascendingFrom(lastReferenceKey);
            if (sorted < keyed.rows().count()) {
                batch.fail(
                        keyed.rows().row(sorted),
                        RowError.fatal(
                                () -> "the reference is said to be sorted, but this row is out of order." + ADVICE));
            } else if (sorted > 0) {
                lastReferenceKey = keys.copy(sorted - 1);
                ahead.add(new Ahead(batch, keyed.rows(), keys));
            }
        }

        @Nullable
        Ahead next() {
            while (ahead.isEmpty() && cursor.advance()) {
                // A chunk may have no row that could match.
            }
            return ahead.peek();
        }

        Finder serve(Probes probes, Lane lane) {
            Selection asked = probes.rows();
            Keys keys = KeyEncoder.encode(probes.keys(), asked);
            turns.await(lane);
            int sorted = keys.ascendingFrom(lastKey);
            if (sorted < asked.count()) {
                probes.batch()
                        .fail(
                                asked.row(sorted),
                                RowError.fatal(() ->
                                        "the source is said to be sorted, but this row is out of order." + ADVICE));
            }
            RoutedFinder finder = new RoutedFinder(new Index[asked.batchSize()], store);
            int first = 0;
            for (; first < sorted && keys.equals(first, lastKey); first++) {
                finder.indexes()[asked.row(first)] = lastRows;
            }
            Index index = first < sorted ? index(keys, first, sorted - 1, lane) : null;
            for (int i = first; i < sorted; i++) {
                finder.indexes()[asked.row(i)] = index;
            }
            turns.passAfter(probes.batch(), lane);
            return finder;
        }

        /** Goes on to the last of some keys, and indexes the rows that have any of them. */
        Index index(Keys keys, int first, int last, Lane lane) {
            RowStore following = newStore();
            Indexer all = new Indexer(terms, feed.stored(), store, 0);
            Indexer ofLastKey = new Indexer(terms, feed.stored(), following, 0);
            int at = first;
            for (Ahead rest = next(); rest != null && at <= last; rest = at <= last ? next() : null) {
                int[] wanted = new int[rest.rows.count() - rest.passed];
                int count = 0;
                int beforeLastKey = 0;
                while (rest.passed < rest.rows.count() && at <= last) {
                    int order = keys.compare(at, rest.keys, rest.passed);
                    if (order == 0) {
                        wanted[count++] = rest.rows.row(rest.passed);
                        beforeLastKey += keys.compare(at, keys, last) == 0 ? 0 : 1;
                    }
                    at += order < 0 ? 1 : 0;
                    rest.passed += order < 0 ? 0 : 1;
                }
                Selection matching = new Selection(wanted, count, rest.rows.batchSize());
                all.add(rest.batch.select(matching), lane);
                if (beforeLastKey < count) {
                    ofLastKey.add(rest.batch.select(matching.slice(beforeLastKey, count)), lane);
                }
                if (rest.passed == rest.rows.count()) {
                    ahead.remove();
                }
            }
            Index index = all.finish(Workers.ALONE);
            rows += index.rows();
            mostBytes = Math.max(mostBytes, store.pages().bytes());
            lastKey = keys.copy(last);
            lastRows = ofLastKey.finish(Workers.ALONE);
            store = following;
            return index;
        }
    }

    private RowStore newStore() {
        return feed.newStore(MemoryBudget.ofHeap(), 1);
    }

    @Override
    public void rewind() {
        rows = 0;
        walk = new Walk();
    }

    @Override
    public Finder serve(Probes probes) {
        return requireNonNull(walk).serve(probes, requireNonNull(probes.lane()));
    }

    /** A row out of order further on could have been a match. */
    @Override
    public void finish() {
        while (requireNonNull(walk).next() != null) {
            walk.ahead.remove();
        }
    }

    @Override
    public Strategy strategy() {
        return Strategy.MERGE;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public long bytes() {
        return mostBytes;
    }
}
