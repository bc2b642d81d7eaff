package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.MemoryBudget;
import io.keyhit.error.Messages;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Workers;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Compared;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.step.Room;
import io.keyhit.strategy.Blocked;
import io.keyhit.strategy.Cache;
import io.keyhit.strategy.Feed;
import io.keyhit.strategy.Gatherer;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.strategy.Merge;
import io.keyhit.strategy.Partitioned;
import io.keyhit.strategy.Reload;
import io.keyhit.strategy.Server;
import io.keyhit.strategy.Sparse;
import io.keyhit.strategy.SparseAtFirst;
import io.keyhit.strategy.TemporaryCache;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.Sql;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a lookup's uses their servers, by its strategy, and finds another way where that runs out of memory. */
final class Supply {
    private static final String TOO_MANY_ROWS = "the rows of its keys proved too many for the memory";

    private final Reference reference;
    private final Estimate estimate;
    private final Planner planner;
    private final Room room;
    private final Messages messages;
    private final long promised;
    private StrategyChoice choice;

    Supply(
            Reference reference,
            StrategyChoice choice,
            Estimate estimate,
            Planner planner,
            Room room,
            Messages messages) {
        this.reference = reference;
        this.choice = choice;
        this.estimate = estimate;
        this.planner = planner;
        this.room = room;
        this.messages = messages;
        boolean whole = choice.strategy() == Strategy.CACHED
                && !reference.isPersistent()
                && reference.table().isRepeatable();
        this.promised = whole ? Math.max(0, Math.min(estimate.bytes(), room.unpromised())) : 0;
        room.promise(promised);
        if (!whole) {
            room.addSharer();
        }
    }

    StrategyChoice choice() {
        return choice;
    }

    /** Makes a server for each access. There is none if the uses have to be {@linkplain #rehearse rehearsed}. */
    List<? extends Server> load() {
        try {
            return switch (choice.strategy()) {
                case AUTO -> throw new IllegalStateException("no strategy was chosen");
                case CACHED -> cached();
                case PARTITIONED -> partitioned();
                case BLOCKED -> semiJoined();
                case MERGE ->
                    List.of(new Merge(reference.feed(), reference.ways().get(0), this::sortedRows));
                case SPARSE, RELOAD -> queriers();
                case PUSHDOWN -> List.of();
            };
        } finally {
            room.promise(-promised);
        }
    }

    /** For a lookup that another's cache serves. */
    void cancel() {
        room.promise(-promised);
    }

    private List<? extends Server> cached() {
        if (reference.dynamic() == null && !reference.table().isRepeatable()) {
            // A pipe cannot be read a second time, so it goes to the disk as soon as it has to.
            return throughFile();
        }
        try {
            return Cache.load(
                    reference.feed(),
                    reference.ways(),
                    reference.dynamic() == null ? room.caches() : room.budget(),
                    room.workers());
        } catch (MemoryBudget.Exceeded e) {
            if (reference.dynamic() != null) {
                throw e;
            }
            room.addSharer();
            return overflow("its reference proved too large for the memory");
        }
    }

    private List<? extends Server> overflow(String reason) {
        noticeDisk(reason);
        choice = new StrategyChoice(Strategy.PARTITIONED, reason, true);
        return partitioned();
    }

    private void noticeDisk(String reason) {
        messages.notice("lookup " + reference.name() + " goes on through the disk: " + reason);
    }

    private Cache onDisk(Feed feed, ReferenceTerms terms, Workers workers) {
        return TemporaryCache.load(feed, List.of(terms), room, workers).get(0).as(Strategy.PARTITIONED);
    }

    private List<? extends Server> partitioned() {
        return planner.obstacles().allowParts(reference) ? List.of() : throughFile();
    }

    private List<? extends Server> throughFile() {
        reference.keepOrderColumns();
        List<Cache> caches = TemporaryCache.load(reference.feed(), reference.ways(), room, room.workers());
        return choice.strategy() == Strategy.CACHED
                ? caches
                : caches.stream().map(cache -> cache.as(Strategy.PARTITIONED)).toList();
    }

    private List<? extends Server> semiJoined() {
        Sql semiJoin = SemiJoin.of(reference, planner.obstacles().source());
        if (semiJoin == null) {
            return List.of();
        }
        Feed feed =
                reference.feed().from(() -> requireNonNull(reference.database()).scan(semiJoin, Readers.State.SOURCE));
        try {
            return Cache.load(feed, reference.ways(), room.caches(), room.workers()).stream()
                    .map(cache -> cache.as(Strategy.BLOCKED))
                    .toList();
        } catch (MemoryBudget.Exceeded e) {
            return overflow(TOO_MANY_ROWS);
        }
    }

    private Chunks sortedRows() {
        JdbcTable table = reference.database();
        return table == null
                ? reference.table().scan()
                : table.scanSorted(reference.accesses().get(0).compared().stream()
                        .filter(Compared::isEquality)
                        .map(term -> term.column(reference.schema()))
                        .toList());
    }

    private Server querier(Access access) {
        JdbcTable table = requireNonNull(reference.database());
        KeyQuery query = reference.keyQuery(access);
        ReferenceTerms terms = reference.way(access);
        if (choice.strategy() == Strategy.RELOAD) {
            return new Reload(reference.feed(), terms, query);
        }
        long allowance = room.allowance() / reference.ways().size();
        // While it loads it holds the session that a lookup which it calls may need, so it can only go on asking.
        boolean mayLoad = reference.needs().isEmpty();
        Sparse sparse = new Sparse(
                reference.feed(),
                terms,
                query,
                allowance,
                mayLoad,
                room.workers().threads());
        if (!mayLoad) {
            return sparse;
        }
        Feed steady = reference.feed().from(() -> table.scan(Sql.EMPTY, Readers.State.STEADY));
        return new SparseAtFirst(
                sparse,
                choice.isFree() && estimate.bytes() <= room.caches().free()
                        ? planner.judge(reference, estimate)
                        : SparseAtFirst.Judge.NEVER,
                () -> Cache.load(steady, List.of(terms), room.caches(), Workers.ALONE)
                        .get(0),
                () -> {
                    noticeDisk(TOO_MANY_ROWS);
                    return onDisk(steady, terms, Workers.ALONE);
                });
    }

    private List<Server> queriers() {
        if (choice.strategy() == Strategy.SPARSE) {
            // It may have to go on through the disk.
            reference.keepOrderColumns();
        }
        return reference.accesses().stream().map(this::querier).toList();
    }

    /** Makes the server of one step, for which {@code rehearsal} brings a gatherer its probes. */
    Server rehearse(Site site, Lookup lookup, Consumer<Gatherer> rehearsal) {
        reference.table().makeRepeatable(room.scratch());
        ReferenceTerms terms = reference.way(site.access());
        Server server = null;
        if (choice.strategy() == Strategy.BLOCKED) {
            server = prepared(
                    new Blocked(reference.feed(), terms, requireNonNull(site.blocks(reference)), room), rehearsal);
            if (server == null) {
                noticeDisk(TOO_MANY_ROWS);
            }
        }
        if (server == null && planner.obstacles().allowParts(reference)) {
            server = prepared(
                    new Partitioned(reference.feed(), terms, lookup.decisiveCandidates(), estimate.bytes(), room),
                    rehearsal);
        }
        return server != null ? server : onDisk(reference.feed(), terms, room.workers());
    }

    /** Settles the columns that any way through the disk would need. No use may have been served yet. */
    void prepareRehearsals() {
        reference.keepOrderColumns();
        reference.matchedColumns().forEach(reference.stored()::keep);
    }

    private static @Nullable Server prepared(Gatherer gatherer, Consumer<Gatherer> rehearsal) {
        rehearsal.accept(gatherer);
        return gatherer.prepare();
    }
}
