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
    private volatile @Nullable OpenJob job;

    /** One thread's way to the lookup. */
    private final class Prober implements OpenJob.Receivers {
        final OpenJob.Channel channel = job().newChannel(this);

        @Nullable
        List<Row> rows;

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

    OpenLookup(OpenJob job, Incoming incoming, Log log) {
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

    /** The match of one key, whose values are in the order that the lookup was opened with. Null is NULL. */
    public Optional<Row> find(@Nullable Object... key) {
        List<Row> hits = findAll(key);
        return hits.isEmpty() ? Optional.empty() : Optional.of(hits.get(0));
    }

    /** The matches of one key, of which there can be several under {@code on_multiple: all}. */
    public List<Row> findAll(@Nullable Object... key) {
        List<?>[] columns = new List<?>[key.length];
        Arrays.setAll(columns, i -> Collections.singletonList(key[i]));
        List<Row> rows = probe(columns);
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
        job();
        incoming.check(columns);
        int count = columns.length == 0 ? 1 : columns[0].size();
        List<Row> rows = new ArrayList<>(count);
        Prober prober = idle.poll();
        prober = prober == null ? new Prober() : prober;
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
        idle.push(prober);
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
        if (open != null) {
            open.close();
        }
    }
}
