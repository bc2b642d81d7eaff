package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.dynamic.Changes;
import io.keyhit.error.Messages;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.DynamicPlan;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.plan.bind.UseBinder;
import io.keyhit.plan.keep.Persistence;
import io.keyhit.plan.keep.PersistentCaches;
import io.keyhit.plan.keep.PersistentLoad;
import io.keyhit.plan.keep.WriteBack;
import io.keyhit.plan.setup.Writers;
import io.keyhit.strategy.Gatherer;
import io.keyhit.strategy.Server;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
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
    private final Planner planner;
    private final @Nullable WriteBack writeBack;
    private final PersistentCaches caches;
    private final @Nullable Persistence persistence;
    private final @Nullable PersistentLoad persistent;
    private final Estimate estimate;
    private @Nullable Supply supply;
    private @Nullable LookupPlan leader;
    private boolean sharesCache;
    private volatile boolean loaded;
    private boolean wroteBack;
    private long buildNanos;

    /** All uses of the lookup must have been bound. */
    LookupPlan(Reference reference, Planner planner, PersistentCaches caches, Context context) {
        this.reference = reference;
        this.caches = caches;
        this.context = context;
        this.planner = planner;
        DynamicPlan dynamic = reference.dynamic();
        if (dynamic != null) {
            dynamic.settle();
        }
        this.writeBack =
                dynamic != null && reference.spec().writesBack() ? WriteBack.of(reference, dynamic, context) : null;
        reference.settle();
        this.persistence = caches.of(reference.spec());
        this.persistent = persistence == null ? null : new PersistentLoad(reference, persistence, context);
        this.estimate = Estimate.of(reference);
    }

    Estimate estimate() {
        return estimate;
    }

    void chooseStrategy(Messages messages) {
        DynamicPlan dynamic = reference.dynamic();
        String warning = dynamic == null ? null : dynamic.warning();
        if (warning != null) {
            messages.warning(warning);
        }
        supply =
                new Supply(reference, planner.choose(reference, estimate), estimate, planner, context.room(), messages);
    }

    private Supply supply() {
        return requireNonNull(supply);
    }

    Reference reference() {
        return reference;
    }

    boolean mayShareCache() {
        return strategy() == Strategy.CACHED
                && persistent == null
                && !isDynamic()
                && leader == null
                && table().isRepeatable();
    }

    /** Has it use the cache of another lookup, which keeps its columns too. */
    void follow(LookupPlan other) {
        leader = other;
        Arrays.stream(reference.stored().positions()).forEach(other.reference.stored()::keep);
    }

    public String name() {
        return reference.name();
    }

    /** The one that was chosen or, once it has changed course, the one that serves it. */
    public Strategy strategy() {
        for (Server server : servers()) {
            if (server.strategy() != supply().choice().strategy()) {
                return server.strategy();
            }
        }
        return supply().choice().strategy();
    }

    /** Why it has its strategy, as the rest of a sentence. */
    public String reason() {
        StrategyChoice choice = supply().choice();
        return strategy() == choice.strategy()
                ? choice.reason()
                : "it began as " + choice.strategy() + ", and its keys or rows proved too many for that";
    }

    /** Has its counters count how often each key misses, from now on. */
    public void countMissedKeys() {
        counters().countMissedKeys(reference.accesses().get(0).incomingKeyNames());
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

    /** Whether another lookup has to be loaded first: one that it uses, or one whose cache it may share. */
    boolean needs(LookupPlan other) {
        return other.equals(leader)
                || reference.allNeeds().contains(other.reference)
                || context.lookups().namesakesBefore(reference).contains(other.reference);
    }

    /** Does all that can be done without the source's rows. */
    void load() {
        long start = System.nanoTime();
        List<? extends Server> servers = loadServers();
        for (int i = 0; i < servers.size(); i++) {
            DynamicPlan dynamic = reference.dynamic();
            Server server = dynamic == null ? servers.get(i) : dynamic.start(servers.get(i), highestNumber(dynamic));
            for (Site site : reference.sites()) {
                if (site.access().equals(reference.accesses().get(i))) {
                    serve(site, server);
                }
            }
        }
        if (servers.isEmpty() && strategy() != Strategy.PUSHDOWN) {
            supply().prepareRehearsals();
        }
        buildNanos = System.nanoTime() - start;
        loaded = true;
    }

    private List<? extends Server> loadServers() {
        if (persistent != null && leader == null) {
            return persistent.load(
                    context.room().allowance(),
                    planner.sourceRows(),
                    context.lookups().namesakesBefore(reference).stream()
                            .map(other -> requireNonNull(caches.of(other.spec())))
                            .toList());
        }
        sharesCache =
                leader != null && leader.servers().size() == reference.ways().size();
        if (leader == null || !sharesCache) {
            return supply().load();
        }
        supply().cancel();
        reference
                .stored()
                .adopt(Arrays.stream(leader.reference.stored().positions())
                        .boxed()
                        .toList());
        return leader.servers();
    }

    private void serve(Site site, Server server) {
        site.serveBy(server);
        context.limitBatches(server::rowsABatch);
    }

    /** A table that is written to is asked even if the cache knows, since another writer's number must not be given again. */
    private BigInteger highestNumber(DynamicPlan dynamic) {
        return persistent == null || (writeBack != null && reference.database() != null)
                ? dynamic.highestNumber()
                : persistent.manifest().highestNumber();
    }

    boolean awaitsRehearsal(Site site) {
        return reference.sites().contains(site) && site.server() == null && strategy() != Strategy.PUSHDOWN;
    }

    void rehearse(UseBinder.Use use, Consumer<Gatherer> rehearsal) {
        long start = System.nanoTime();
        serve(use.site(), supply().rehearse(use.site(), use.lookup(), rehearsal));
        buildNanos += System.nanoTime() - start;
    }

    /** Called before each pass over the source. */
    void rewind() {
        servers().forEach(Server::rewind);
    }

    /** Called after a rehearsal. What a reference's steps have asked of it stays counted. */
    void forgetProbes() {
        if (context.lookups().used().stream().noneMatch(other -> other.needs().contains(reference))) {
            counters().reset();
        }
    }

    /** Called after the last probe. */
    public void finish() {
        servers().forEach(Server::finish);
    }

    public boolean writesBack() {
        return writeBack != null;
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
        if (wroteBack) {
            requireNonNull(writeBack).beforeCommit();
        }
        if (wroteBack && persistence != null) {
            persistence.invalidate();
        }
    }

    /** Called once the targets are published. */
    public void afterCommit() {
        if (persistent != null && wroteBack) {
            requireNonNull(writeBack).published();
            persistent.save();
        } else if (persistence != null) {
            persistence.publish();
        }
    }

    public CacheState cacheState() {
        boolean reused = sharesCache || (persistence != null && persistence.isReused());
        boolean hasCache =
                strategy() == Strategy.CACHED || strategy() == Strategy.BLOCKED || strategy() == Strategy.PARTITIONED;
        return !loaded || !hasCache ? CacheState.NONE : reused ? CacheState.REUSED : CacheState.BUILT;
    }

    /** Whether the reference has no rows at all, after its filter and steps. Unless it has a cache, call it after the last probe. */
    public boolean isEmpty() {
        if (persistent != null && leader == null) {
            return persistent.manifest().referenceRows() == 0;
        }
        if (leader != null && sharesCache) {
            return leader.isEmpty();
        }
        JdbcTable database = reference.database();
        return reference.rowsDelivered() == 0
                && (database == null || strategy() == Strategy.CACHED || !database.hasRows());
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
            bytes += sharesCache ? 0 : server.bytes();
        }
        return bytes;
    }

    /** Takes a moment to make its whole caches quicker to probe. Nothing may be probing them. */
    public void joinPages() {
        for (Server server : servers()) {
            server.wholeIndexes().forEach(index -> index.store().pages().joinIfRoom());
        }
    }

    /** Those of its uses so far, each once, in the order of the accesses. */
    @SuppressWarnings("ReferenceEquality") // Sites may share one server.
    private List<Server> servers() {
        List<Server> servers = new ArrayList<>();
        for (Site site : reference.sites()) {
            Server server = site.server();
            if (server != null && servers.stream().noneMatch(known -> known == server)) {
                servers.add(server);
            }
        }
        return servers;
    }

    public long queries() {
        return table() instanceof JdbcTable database ? database.queries() : 0;
    }

    public double buildSeconds() {
        return buildNanos / 1e9;
    }

    /** Its plan, and perhaps advice, as lines. */
    List<String> explain(boolean advises) {
        Explanation explanation = new Explanation(reference, supply().choice(), estimate, planner);
        List<String> lines = explanation.lines(leader == null ? null : leader.name());
        lines.addAll(advises ? explanation.advice() : List.of());
        return lines;
    }
}
