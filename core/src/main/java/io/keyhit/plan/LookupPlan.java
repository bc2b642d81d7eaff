package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.dynamic.Changes;
import io.keyhit.error.Wording;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.strategy.Cache;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.strategy.Reload;
import io.keyhit.strategy.Server;
import io.keyhit.strategy.Sparse;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lookup with its strategy chosen: loads what that needs, reports on it, and keeps what it has changed. */
public final class LookupPlan {
    /** Where its cache has come from. */
    public enum CacheState {
        BUILT,
        REUSED,
        NONE
    }

    private final Reference reference;
    private final Context context;
    private final StrategyChoice choice;
    private final @Nullable WriteBack writeBack;
    private final @Nullable PersistentLoad persistent;
    private volatile boolean loaded;
    private boolean wroteBack;
    private double buildSeconds;

    /** All uses of the lookup must have been bound. */
    LookupPlan(Reference reference, StrategyChoice choice, Context context) {
        this.reference = reference;
        this.context = context;
        this.choice = choice;
        DynamicPlan dynamic = reference.dynamic();
        if (dynamic != null) {
            dynamic.roles();
        }
        this.writeBack =
                dynamic != null && reference.spec().writesBack() ? WriteBack.of(reference, dynamic, context) : null;
        reference.settle();
        Persistence persistence = reference.persistence();
        this.persistent = persistence == null ? null : new PersistentLoad(reference, persistence, context);
    }

    public String name() {
        return reference.name();
    }

    public Strategy strategy() {
        return choice.strategy();
    }

    public Table table() {
        return reference.table();
    }

    public LookupCounters counters() {
        return reference.counters();
    }

    public boolean isDynamic() {
        return reference.dynamic() != null;
    }

    public boolean isPersistent() {
        return persistent != null;
    }

    /** Whether another lookup has to be loaded first: one that it uses, or an earlier one with a cache of the same name. */
    public boolean needs(LookupPlan other) {
        return reference.allNeeds().contains(other.reference)
                || context.lookups().namesakesBefore(reference).contains(other.reference);
    }

    /** Does all that has to be done before the first probe. The estimate is -1 if there is none. */
    public void load(long sourceRows) {
        if (strategy() == Strategy.PUSHDOWN) {
            return;
        }
        long start = System.nanoTime();
        List<Access> accesses = reference.accesses();
        List<Server> servers = servers(sourceRows);
        for (int i = 0; i < servers.size(); i++) {
            DynamicPlan dynamic = reference.dynamic();
            Server server = dynamic == null ? servers.get(i) : dynamic.start(servers.get(i), highestNumber(dynamic));
            accesses.get(i).serveBy(server);
            context.limitBatches(server::rowsABatch);
        }
        buildSeconds = (System.nanoTime() - start) / 1e9;
        loaded = true;
    }

    private List<Server> servers(long sourceRows) {
        long allowance =
                context.budget().limit() / (2L * context.lookups().used().size());
        if (persistent != null) {
            return persistent.load(
                    allowance,
                    sourceRows,
                    context.lookups().namesakesBefore(reference).stream()
                            .map(other -> requireNonNull(other.persistence()))
                            .toList());
        }
        if (strategy() == Strategy.CACHED) {
            return Cache.load(reference.feed(), reference.ways(), context.budget(), context.workers());
        }
        List<Server> servers = new ArrayList<>();
        for (Access access : reference.accesses()) {
            KeyQuery query = access.keyQuery(
                    requireNonNull(reference.database()), reference.spec().collation());
            ReferenceTerms terms = reference.ways().get(servers.size());
            servers.add(
                    strategy() == Strategy.SPARSE
                            ? new Sparse(
                                    reference.feed(),
                                    terms,
                                    query,
                                    allowance / reference.accesses().size(),
                                    context.workers().threads())
                            : new Reload(reference.feed(), terms, query));
        }
        return servers;
    }

    /** A table that is written to is asked even if the cache knows, since another writer's number must not be given again. */
    private BigInteger highestNumber(DynamicPlan dynamic) {
        return persistent == null || (writeBack != null && reference.database() != null)
                ? dynamic.highestNumber()
                : persistent.manifest().highestNumber();
    }

    /** Hands a dynamic cache's changes to the writers, if they are to be kept. */
    public void writeBack(Writers writers) {
        if (writeBack != null) {
            Changes changes = requireNonNull(reference.dynamic()).cache().changes();
            wroteBack = !changes.isEmpty();
            if (wroteBack) {
                writeBack.write(changes, writers);
            }
        }
    }

    /** Called when only the commits are left. */
    public void beforeCommit() {
        if (wroteBack && reference.persistence() != null) {
            reference.persistence().invalidate();
        }
    }

    /** Called once the targets are published. */
    public void afterCommit() {
        if (persistent != null && wroteBack) {
            requireNonNull(writeBack).published();
            persistent.save();
        } else if (reference.persistence() != null) {
            reference.persistence().publish();
        }
    }

    public CacheState cacheState() {
        boolean reused =
                reference.persistence() != null && reference.persistence().isReused();
        return !loaded || strategy() != Strategy.CACHED
                ? CacheState.NONE
                : reused ? CacheState.REUSED : CacheState.BUILT;
    }

    /** Whether the reference has no rows at all, after its filter and steps. Unless it is cached, call it after the last probe. */
    public boolean isEmpty() {
        if (persistent != null) {
            return persistent.manifest().referenceRows() == 0;
        }
        return reference.rowsDelivered() == 0
                && (cacheState() == CacheState.BUILT
                        || !requireNonNull(reference.database()).hasRows());
    }

    public boolean ignoresItsRows() {
        return reference.ignoresItsRows();
    }

    /** The reference rows that were kept, for the use that kept the most. */
    public long rows() {
        long rows = 0;
        for (Server server : servers()) {
            rows = Math.max(rows, server.rows());
        }
        return rows;
    }

    public long bytes() {
        long bytes = 0;
        for (Server server : servers()) {
            bytes += server.bytes();
        }
        return bytes;
    }

    private List<Server> servers() {
        List<Server> servers = new ArrayList<>();
        for (Access access : reference.accesses()) {
            Server server = access.server();
            if (server != null) {
                servers.add(server);
            }
        }
        return servers;
    }

    public long queries() {
        return table() instanceof JdbcTable database ? database.queries() : 0;
    }

    public double buildSeconds() {
        return buildSeconds;
    }

    /** A line for each way that the reference is compared, then the reason for the strategy. */
    public List<String> describe() {
        List<String> lines = new ArrayList<>();
        for (Access access : reference.accesses()) {
            lines.add("lookup " + name() + ": " + strategy() + " from " + table().name() + ", keeping "
                    + reference.stored().positions().length + " of "
                    + Wording.count(reference.schema().size(), "column") + access.description());
        }
        lines.add("lookup " + name() + " is " + strategy() + " because " + choice.reason());
        return lines;
    }
}
