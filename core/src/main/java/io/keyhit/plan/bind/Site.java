package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.DamagedFile;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.Finder;
import io.keyhit.lookup.Matcher;
import io.keyhit.lookup.Probes;
import io.keyhit.strategy.Blocks;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.strategy.Server;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Column;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One use of a lookup, by a step or a call. Most strategies serve all uses alike; those that gather their probes serve each on its own. */
public final class Site implements Matcher {
    private final Access access;
    private final @Nullable Access blocking;
    private final List<Evaluator> blockingKeys;
    private final List<@Nullable Column> keyColumns;
    private volatile @Nullable Server server;
    private volatile @Nullable Consumer<Probes> watcher;

    /**
     * Describes one.
     *
     * @param blocking the reference's side of its {@code blocking_key}, of which {@code blockingKeys} are the incoming side
     * @param keyColumns for each key, the incoming column, if that is all there is to it
     */
    Site(Access access, @Nullable Access blocking, List<Evaluator> blockingKeys, List<@Nullable Column> keyColumns) {
        this.access = access;
        this.blocking = blocking;
        this.blockingKeys = blockingKeys;
        this.keyColumns = keyColumns;
    }

    public Access access() {
        return access;
    }

    public List<@Nullable Column> keyColumns() {
        return keyColumns;
    }

    /**
     * The key to load its rows by, or null if it has none. Its own equality terms are the finest and need no trust, so
     * {@code blocking_key} is for where there are none, or none that the database can compare.
     */
    public @Nullable Blocks blocks(Reference reference) {
        Blocks own = blocks(access, null, reference);
        Blocks named = blocking == null ? null : blocks(blocking, blockingKeys, reference);
        return own == null || (own.query() == null && named != null && named.query() != null) ? named : own;
    }

    private static @Nullable Blocks blocks(Access by, @Nullable List<Evaluator> incoming, Reference reference) {
        JdbcTable table = reference.database();
        KeyQuery query = table == null ? null : reference.keyQuery(by);
        return by.hasKeys()
                ? new Blocks(
                        incoming,
                        by.terms(),
                        query == null || query.equalities().isEmpty() ? null : query.byKeys())
                : null;
    }

    public void serveBy(Server chosen) {
        server = chosen;
    }

    /** Null until it can be probed. */
    public @Nullable Server server() {
        return server;
    }

    public @Nullable Access blocking() {
        return blocking;
    }

    public void watch(@Nullable Consumer<Probes> newWatcher) {
        watcher = newWatcher;
    }

    @Override
    public void notice(Probes probes) {
        Consumer<Probes> watching = watcher;
        if (watching != null) {
            watching.accept(probes);
        }
    }

    @Override
    public Finder serve(Probes probes) {
        return requireNonNull(server, "the reference is not loaded").serve(probes);
    }

    @Override
    public void recover(DamagedFile damage) {
        requireNonNull(server).recover(damage);
    }
}
