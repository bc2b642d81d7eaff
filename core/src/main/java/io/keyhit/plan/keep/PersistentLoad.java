package io.keyhit.plan.keep;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.Manifest;
import io.keyhit.cache.Recipe;
import io.keyhit.cache.RememberedTable;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Type;
import io.keyhit.error.DamagedFile;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Workers;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Reference;
import io.keyhit.strategy.Cache;
import io.keyhit.strategy.Segments;
import io.keyhit.strategy.Server;
import io.keyhit.table.jdbc.JdbcTable;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serves a lookup from its persistent cache, which it builds when {@link Persistence} says so. */
public final class PersistentLoad implements Persistence.Loader {
    /** A file so small is read whole at once. */
    private static final long SMALL_BYTES = 16 << 20;
    /** Few probes rarely meet a block twice, so only those of the batches in flight are kept. */
    private static final long FEW_BLOCKS_BYTES = 4 << 20;

    /** What a probe of a file costs, as the bytes that could be read in bulk in that time. */
    private static final long BYTES_A_PROBE = 8 << 10;

    private final Reference reference;
    private final Persistence persistence;
    private final Context context;
    private final RememberedTable remembered;
    private final List<ReferenceTerms> ways;
    private Recipe recipe;
    private long allowance;
    private long expectedProbes;
    private volatile List<Cache> caches = List.of();
    private @Nullable Manifest manifest;
    private @Nullable CacheFile inUse;
    private boolean rebuilt;

    public PersistentLoad(Reference reference, Persistence persistence, Context context) {
        this.reference = reference;
        this.persistence = persistence;
        this.context = context;
        this.ways = reference.ways();
        reference.keepOrderColumns();
        this.recipe = Recipes.of(reference, context);
        persistence.check(reference, recipe);
        this.remembered = reference.table() instanceof RememberedTable known
                ? known
                : RememberedTable.of(reference.table(), reference.stored().columns());
    }

    /** Returns a server for each way that the reference is compared. The estimate is -1 if there is none. */
    public List<Server> load(long bytes, long estimatedProbes, List<Persistence> namesakes) {
        allowance = persistence.allowance(bytes);
        expectedProbes = estimatedProbes;
        persistence.load(reference, recipe, this, namesakes);
        useBuilt();
        return IntStream.range(0, ways.size()).<Server>mapToObj(Recovering::new).toList();
    }

    /** A cache that was too large to stay in memory while it was built is read from its file. */
    private void useBuilt() {
        if (caches.isEmpty()) {
            use(persistence.built());
        }
    }

    @Override
    public Manifest build(IndexFileWriter file, Instant time, String files, String version) {
        long before = reference.rowsDelivered();
        Workers workers = manifest == null ? context.workers() : Workers.ALONE;
        Segments segments = new Segments(
                reference.feed(), ways, reference.table().estimatedRows(), allowance, workers.threads(), () -> file);
        JdbcTable written = writtenTable();
        String state = files;
        if (written == null) {
            reference.feed().readAll(List.of(segments), workers);
        } else {
            RowDigest rows = new RowDigest(written);
            reference.feed().from(() -> rows.watching(written.scan())).readAll(List.of(segments), workers);
            state += rows.value();
        }
        List<Index> whole = segments.finish(true, workers);
        caches = whole == null ? List.of() : whole.stream().map(Cache::of).toList();
        BigInteger highest = reference.dynamic() == null
                ? BigInteger.ZERO
                : reference.dynamic().highestNumber();
        manifest = new Manifest(time, state, version, reference.rowsDelivered() - before, highest, recipe, remembered);
        return manifest;
    }

    private @Nullable JdbcTable writtenTable() {
        return reference.spec().writesBack() ? reference.database() : null;
    }

    @Override
    public boolean isBehindTable(CacheFile file) {
        JdbcTable written = writtenTable();
        return written != null
                && !file.manifest()
                        .files()
                        .equals(Freshness.files(reference) + RowDigest.of(written, context.workers()));
    }

    @Override
    public void use(CacheFile file) {
        Recipe own = file.manifest().recipe();
        List<Type> types = own.columns().stream().map(Recipe.Stored::type).toList();
        boolean pays =
                file.bytes() <= SMALL_BYTES || (expectedProbes >= 0 && expectedProbes >= file.bytes() / BYTES_A_PROBE);
        RowStore store = pays && file.bytes() <= allowance
                ? file.indexes()
                        .whole(types, MemoryBudget.ofHeap(), reference.feed().purpose(), context.workers())
                : file.indexes()
                        .onDemand(
                                types, pays || expectedProbes < 0 ? allowance : Math.min(allowance, FEW_BLOCKS_BYTES));
        StoredColumns stored = reference.stored();
        stored.adopt(own.columns().stream()
                .map(column -> stored.reference().indexOf(column.name()))
                .toList());
        List<Cache> opened = new ArrayList<>();
        for (int i = 0; i < ways.size(); i++) {
            opened.add(Cache.of(file.indexes(), own.indexFor(recipe.ways().get(i)), ways.get(i), stored, store));
        }
        recipe = new Recipe(recipe.aspects(), recipe.ways(), own.columns());
        manifest = file.manifest();
        inUse = file;
        caches = opened;
    }

    /** Of the cache in use. */
    public Manifest manifest() {
        return requireNonNull(manifest);
    }

    /** Saves the cache after its reference has been written to. */
    public void save() {
        persistence.save(reference, this);
    }

    private synchronized void recover(DamagedFile damage) {
        // Another thread may have met the same damage first.
        if (inUse == null || !inUse.isDamaged()) {
            return;
        }
        if (rebuilt) {
            throw KeyhitException.machine(
                    damage.getMessage() + " It was built a moment ago, so the disk may be failing.");
        }
        persistence.tolerate(damage);
        persistence.rebuild(reference, this);
        inUse = null;
        rebuilt = true;
        useBuilt();
    }

    /** A cache that is read on demand may turn out damaged at any probe. It is then built again, and the probe repeated. */
    private final class Recovering implements Server {
        private final int way;

        Recovering(int way) {
            this.way = way;
        }

        private Cache cache() {
            synchronized (PersistentLoad.this) {
                return caches.get(way);
            }
        }

        @Override
        public Finder serve(Probes probes) {
            return cache().serve(probes);
        }

        @Override
        public void recover(DamagedFile damage) {
            PersistentLoad.this.recover(damage);
        }

        @Override
        public Strategy strategy() {
            return Strategy.CACHED;
        }

        @Override
        public long rows() {
            return caches.isEmpty() ? 0 : cache().rows();
        }

        @Override
        public long bytes() {
            return caches.isEmpty() ? 0 : cache().bytes();
        }

        @Override
        public List<Index> wholeIndexes() {
            return cache().wholeIndexes();
        }

        @Override
        public int rowsABatch() {
            return cache().rowsABatch();
        }
    }
}
