package io.keyhit;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.error.KeyhitException;
import io.keyhit.run.OpenJob;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that is ready to be probed, by any number of threads at once. A batch of keys is many times faster for each key
 * than single ones. A probe throws {@link KeyhitException} for a value that does not fit its type, and where a policy says
 * {@code fail}; the lookup stays usable. A key that a policy drops or rejects has no row.
 */
public final class OpenLookup implements AutoCloseable {
    /** The column that a probe's rows end with. */
    static final String FOUND = "keyhit found";

    private static final int KEYS_AT_ONCE = 1024;

    private final Incoming incoming;
    private final Log log;
    private final Deque<Prober> idle = new ConcurrentLinkedDeque<>();
    private final Deque<Prober> idleForAllMatches = new ConcurrentLinkedDeque<>();
    private final boolean takesLastMatch;
    private volatile @Nullable OpenJob job;

    /** One thread's way to the lookup. */
    private final class Prober implements OpenJob.Receivers {
        final OpenJob.Channel channel;

        @Nullable
        List<Row> rows;

        Prober(boolean forAllMatches) {
            channel = forAllMatches ? job().newChannelForAllMatches(this) : job().newChannel(this);
        }

        @Override
        public Consumer<Batch> open(Schema columns, boolean isRejects) {
            if (isRejects) {
                return batch -> {};
            }
            int last = columns.size() - 1;
            Schema returned = new Schema(columns.columns().subList(incoming.size(), last));
            return batch -> new Row.Block(
                            returned, Arrays.copyOfRange(batch.columns(), incoming.size(), last), batch, (BooleanVector)
                                    batch.column(last))
                    .addTo(requireNonNull(rows));
        }
    }

    OpenLookup(OpenJob job, Incoming incoming, boolean takesLastMatch, Log log) {
        this.takesLastMatch = takesLastMatch;
        this.log = log;
        this.job = job;
        this.incoming = incoming;
    }

    private OpenJob job() {
        OpenJob open = job;
        if (open == null) {
            throw new IllegalStateException("the lookup is closed");
        }
        return open;
    }

    /** The match that {@code on_multiple} chooses for one key, whose values are in the order that the lookup was opened with. Null is NULL. A miss gives nothing, not the defaults. */
    public Optional<Row> find(@Nullable Object... key) {
        List<Row> hits = hits(key, false);
        return hits.isEmpty() ? Optional.empty() : Optional.of(hits.get(0));
    }

    /** All matches of one key, in their order, whatever {@code on_multiple} says. */
    public List<Row> findAll(@Nullable Object... key) {
        List<Row> hits = hits(key, true);
        if (takesLastMatch) {
            Collections.reverse(hits);
        }
        return hits;
    }

    private List<Row> hits(@Nullable Object[] key, boolean all) {
        List<?>[] columns = new List<?>[key.length];
        Arrays.setAll(columns, i -> Collections.singletonList(key[i]));
        List<Row> rows = probe(all, columns);
        rows.removeIf(row -> !row.isHit());
        return rows;
    }

    /**
     * Probes a batch of keys. Under the default policies each has one row, hit or miss, at its own position.
     *
     * @param columns a list for each of a key's values, all of one length
     * @return a new list of the rows, in the order of their {@linkplain Row#index keys}
     */
    public List<Row> probe(List<?>... columns) {
        return probe(false, columns);
    }

    private List<Row> probe(boolean forAllMatches, List<?>[] columns) {
        job();
        incoming.check(columns);
        int count = columns.length == 0 ? 1 : columns[0].size();
        List<Row> rows = new ArrayList<>(count);
        Deque<Prober> probers = forAllMatches ? idleForAllMatches : idle;
        Prober prober = probers.poll();
        prober = prober == null ? new Prober(forAllMatches) : prober;
        prober.rows = rows;
        // A thread that reads a cache's file while it is interrupted would close that file for all.
        boolean interrupted = Thread.interrupted();
        try {
            for (int from = 0; from < count; from += KEYS_AT_ONCE) {
                prober.channel.push(incoming.batch(columns, from, Math.min(KEYS_AT_ONCE, count - from)));
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        prober.rows = null;
        probers.push(prober);
        return rows;
    }

    /** The figures of the probes so far, and of the lookups that this one calls. */
    public Figures figures() {
        return Figures.of(job().stats(), log.warnings());
    }

    /** Frees its memory, files and connections. Rows that it has given stay valid. */
    @Override
    public synchronized void close() {
        OpenJob open = job;
        job = null;
        idle.clear();
        idleForAllMatches.clear();
        if (open != null) {
            open.close();
        }
    }
}
