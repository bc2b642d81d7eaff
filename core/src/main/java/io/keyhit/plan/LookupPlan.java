package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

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
import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One lookup with its strategy chosen: loads what that needs, and reports on it. */
public final class LookupPlan {
    private final Reference reference;
    private final Context context;
    private final StrategyChoice choice;
    private final List<ReferenceTerms> ways = new ArrayList<>();
    private volatile boolean loaded;
    private double buildSeconds;

    /** All uses of the lookup must have been bound. */
    LookupPlan(Reference reference, StrategyChoice choice, Context context) {
        this.reference = reference;
        this.context = context;
        this.choice = choice;
        List<Sql> filters = new ArrayList<>(reference.accesses().get(0).filters());
        for (Access access : reference.accesses()) {
            ways.add(reference.ordered(access));
            filters.retainAll(access.filters());
        }
        if (reference.table() instanceof JdbcTable table) {
            filters.forEach(table::restrict);
        }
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

    /** Whether it can be loaded once some other lookups have been. */
    public boolean isReadyAfter(Collection<LookupPlan> others) {
        Set<Reference> waiting = new HashSet<>(reference.needs());
        for (LookupPlan other : others) {
            waiting.remove(other.reference);
        }
        return waiting.isEmpty();
    }

    /** Does all that has to be done before the first probe. */
    public void load() {
        if (strategy() == Strategy.PUSHDOWN) {
            return;
        }
        long start = System.nanoTime();
        List<Access> accesses = reference.accesses();
        List<Server> servers = strategy() == Strategy.CACHED
                ? Cache.load(reference.feed(), ways, context.budget(), context.workers())
                : queriers(accesses);
        for (int i = 0; i < servers.size(); i++) {
            accesses.get(i).serveBy(servers.get(i));
            context.limitBatches(servers.get(i)::rowsABatch);
        }
        buildSeconds = (System.nanoTime() - start) / 1e9;
        loaded = true;
    }

    private List<Server> queriers(List<Access> accesses) {
        List<Server> servers = new ArrayList<>();
        for (Access access : accesses) {
            KeyQuery query = access.keyQuery(
                    requireNonNull(reference.database()), reference.spec().collation());
            ReferenceTerms terms = ways.get(servers.size());
            long allowance =
                    context.budget().limit() / (2L * context.lookups().used().size() * accesses.size());
            servers.add(
                    strategy() == Strategy.SPARSE
                            ? new Sparse(
                                    reference.feed(),
                                    terms,
                                    query,
                                    allowance,
                                    context.workers().threads())
                            : new Reload(reference.feed(), terms, query));
        }
        return servers;
    }

    /** Whether its whole reference has been loaded. */
    public boolean isBuilt() {
        return loaded && strategy() == Strategy.CACHED;
    }

    /** Whether the reference has no rows at all, after its filter and steps. Call it after the last probe. */
    public boolean isEmpty() {
        if (reference.rowsDelivered() > 0) {
            return false;
        }
        return isBuilt() || !requireNonNull(reference.database()).hasRows();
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

    /** The strategy and why, then a line for each way that the reference is compared. */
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
