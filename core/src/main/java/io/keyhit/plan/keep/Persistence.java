package io.keyhit.plan.keep;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.CacheFolder;
import io.keyhit.cache.Manifest;
import io.keyhit.cache.Recipe;
import io.keyhit.cache.RememberedTable;
import io.keyhit.error.DamagedFile;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.PersistSpec;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Tables;
import io.keyhit.table.Table;
import io.keyhit.value.LateCheck;
import io.keyhit.value.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One lookup's persistent cache: opens it if it may serve, and otherwise builds it. */
public final class Persistence implements AutoCloseable {
    private static final String REBUILD =
            " It is pinned by refresh: manual. Build it again with --recache or keyhit cache build, or give this lookup's cache another name.";

    private final LookupSpec lookup;
    private final PersistSpec spec;
    private final String name;
    private final CacheLocks locks;
    private final Tables tables;
    private final boolean recaches;
    private final int segmentBytes;
    private final Messages messages;
    private final Freshness freshness;
    private final List<CacheFile> opened = new CopyOnWriteArrayList<>();
    private @Nullable CacheFile pinned;
    /** Held while a new cache waits for the run to succeed, and from a write-back's commit until the cache is saved. */
    private volatile CacheFolder.@Nullable Change change;

    private @Nullable CacheFile waiting;
    private boolean reused;

    Persistence(LookupSpec lookup, CacheLocks locks, Tables tables, Settings settings, Messages messages) {
        this.lookup = lookup;
        this.spec = requireNonNull(lookup.persist());
        this.name = spec.name().value();
        this.locks = locks;
        this.tables = tables;
        this.recaches = settings.recaches();
        this.segmentBytes = settings.segmentBytes();
        this.messages = messages;
        this.freshness = new Freshness(spec, tables);
    }

    /** The reference as a pinned cache remembers it, if there is one and the reference itself is not needed. */
    @Nullable
    Table pinnedTable() {
        pinned = spec.manual() && !recaches ? open(this::tolerate) : null;
        if (pinned == null || lookup.writesBack()) {
            return null;
        }
        // What it remembers of another table would make sound parts of the job look wrong.
        refuseIfPinned(pinned.manifest().recipe().difference(Recipes.ofReference(lookup, tables), index -> true));
        RememberedTable table = pinned.manifest().table();
        return table.named(table.name() + " as pinned in the cache " + name);
    }

    /** Finds what is wrong before anything is loaded. */
    void check(Reference reference, Recipe recipe) {
        freshness.requireSign(reference);
        if (pinned != null) {
            objection(pinned, reference, recipe);
        }
    }

    /** Null if there is none, or if it is damaged. */
    private @Nullable CacheFile open(Consumer<DamagedFile> onDamage) {
        try {
            CacheFile file = locks.folder().open(name);
            if (file != null) {
                opened.add(file);
            }
            return file;
        } catch (DamagedFile e) {
            onDamage.accept(e);
            return null;
        }
    }

    /** Says that the cache is damaged and is built again, or stops the run if it is pinned. */
    void tolerate(DamagedFile damage) {
        if (spec.manual()) {
            throw KeyhitException.data(damage.getMessage() + REBUILD);
        }
        messages.warning(damage.getMessage() + " It is built again.");
    }

    /** Why a cache cannot serve, or null if it can. */
    private @Nullable String objection(CacheFile file, Reference reference, Recipe recipe) {
        String difference = file.manifest().recipe().difference(recipe, file.indexes()::isUnique);
        Schema columns = reference.stored().reference();
        for (Recipe.Stored column : file.manifest().recipe().columns()) {
            if (difference == null
                    && !(columns.has(column.name())
                            && columns.column(columns.indexOf(column.name())).type() == column.type())) {
                difference = "its column " + column.name() + " is no longer the reference's";
            }
        }
        refuseIfPinned(difference);
        if (difference == null && !spec.manual()) {
            difference = objectionToChecks(file.manifest().recipe(), reference, recipe);
        }
        return difference != null ? difference : freshness.staleness(file, reference);
    }

    /** A pinned cache is exempt, since it must serve whatever a day's source holds. */
    private static @Nullable String objectionToChecks(Recipe own, Reference reference, Recipe wanted) {
        if (reference.accesses().stream()
                .flatMap(access -> access.lateChecks().stream())
                .anyMatch(LateCheck::learnsFromValues)) {
            return "the first 10,000 rows do not settle how its keys compare. To have it kept, declare their types";
        }
        return Objects.equals(
                        own.aspects().get(Recipe.LATE_CHECKS), wanted.aspects().get(Recipe.LATE_CHECKS))
                ? null
                : "it differs in " + Recipe.LATE_CHECKS;
    }

    private void refuseIfPinned(@Nullable String difference) {
        if (difference != null && spec.manual()) {
            throw spec.name()
                    .place()
                    .mistake("the cache " + name + " cannot serve lookup " + lookup.name() + ": " + difference + "."
                            + REBUILD);
        }
    }

    /** How a cache is made, and how one that is there is read. */
    interface Loader {
        /** Reads the reference into a new cache, and returns what that is to say of itself. */
        Manifest build(IndexFileWriter file, Instant time, String files, String version);

        /** Whether the lookup writes back to a table whose rows are no longer those of a cache. This reads the table. */
        boolean isBehindTable(CacheFile file);

        /** Serves from a cache, or throws {@link DamagedFile} before any of its rows is used. */
        void use(CacheFile file);
    }

    /**
     * Has the loader use the cache, or else build it. Of runs that start together one builds, and the rest use that.
     *
     * @param namesakes the job's other lookups with a cache of this name that are loaded already
     */
    void load(Reference reference, Recipe recipe, Loader loader, List<Persistence> namesakes) {
        for (Persistence other : namesakes) {
            if (other.waiting != null && !tryToUse(other.waiting, reference, recipe, loader)) {
                throw spec.name()
                        .place()
                        .mistake("the lookups " + other.lookup.name() + " and " + lookup.name()
                                + " differ, so they cannot share the cache " + name + ".");
            }
        }
        CacheFile first =
                reused || (recaches && namesakes.isEmpty()) ? null : pinned != null ? pinned : open(this::tolerate);
        if (reused || tryToUse(first, reference, recipe, loader)) {
            return;
        }
        change = locks.take(name);
        CacheFile newer = recaches ? null : open(toldAlready -> {});
        if (newer != null
                && (first == null
                        || !newer.manifest().built().equals(first.manifest().built()))
                && tryToUse(newer, reference, recipe, loader)) {
            release();
            return;
        }
        waiting = build(reference, loader);
        // What a pinned cache holds may be nowhere else, so it is replaced only by a run that succeeds.
        if (!(spec.manual() && recaches)) {
            publish();
        }
    }

    private boolean tryToUse(@Nullable CacheFile file, Reference reference, Recipe recipe, Loader loader) {
        String objection = file == null ? null : objection(file, reference, recipe);
        if (file != null && objection == null && loader.isBehindTable(file)) {
            objection = "its reference has changed";
        }
        if (file == null || objection != null) {
            if (objection != null) {
                messages.notice("the cache " + name + " is built again: " + objection);
            }
            return false;
        }
        try {
            loader.use(file);
        } catch (DamagedFile e) {
            tolerate(e);
            return false;
        }
        if (spec.manual()) {
            messages.notice("the cache " + name + " is pinned, and " + Wording.duration(file.age()) + " old");
        }
        reused = true;
        return true;
    }

    private CacheFile build(Reference reference, Loader loader) {
        CacheFolder.Change held = requireNonNull(change);
        IndexFileWriter indexes = held.begin();
        CacheFile file = held.finish(
                loader.build(indexes, freshness.time(), Freshness.files(reference), freshness.version()), indexes);
        opened.add(file);
        return file;
    }

    /** The cache that this run has built last. */
    CacheFile built() {
        return opened.get(opened.size() - 1);
    }

    /** Builds the cache again, after it has turned out damaged or its reference has been written to. */
    void rebuild(Reference reference, Loader loader) {
        change = change == null ? locks.take(name) : change;
        waiting = build(reference, loader);
        publish();
    }

    /** Puts a new cache in the old one's place, if one is waiting. */
    public void publish() {
        if (waiting != null) {
            requireNonNull(change).install();
            waiting = null;
            release();
        }
    }

    /** Removes the cache before its reference changes, and keeps other runs from building it until {@link #save}. */
    public void invalidate() {
        change = change == null ? locks.take(name) : change;
        waiting = null;
        change.drop();
    }

    /** Builds the cache from the reference as it is now. The run's outcome stands if that fails, since there is then no cache. */
    void save(Reference reference, Loader loader) {
        try {
            freshness.note();
            rebuild(reference, loader);
        } catch (KeyhitException e) {
            messages.warning("the cache " + name + " is not saved, so the next run builds it: " + e.getMessage());
        }
    }

    /** The memory that the cache may take, given its share of the budget. */
    long allowance(long share) {
        return segmentBytes > 0 ? segmentBytes : share;
    }

    public boolean isReused() {
        return reused;
    }

    private void release() {
        CacheFolder.Change held = change;
        change = null;
        if (held != null) {
            held.close();
        }
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        release();
        opened.forEach(CacheFile::close);
    }
}
