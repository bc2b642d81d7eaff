package io.keyhit.plan.keep;

import io.keyhit.cache.CacheFolder;
import io.keyhit.error.Messages;
import io.keyhit.job.LookupSpec;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Tables;
import io.keyhit.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The persistent caches of one run. */
public final class PersistentCaches implements AutoCloseable {
    private final Map<String, Persistence> byLookup = new ConcurrentHashMap<>();
    private volatile @Nullable CacheLocks locks;

    /** Takes note of the state of their references. No table may have been opened yet. */
    public void prepare(List<LookupSpec> lookups, Tables tables, Settings settings, Messages messages) {
        for (LookupSpec lookup : lookups) {
            if (lookup.persist() != null) {
                byLookup.put(
                        lookup.name().value(),
                        new Persistence(lookup, locks(lookups, settings, messages), tables, settings, messages));
            }
        }
    }

    private CacheLocks locks(List<LookupSpec> lookups, Settings settings, Messages messages) {
        CacheLocks taken = locks;
        if (taken == null) {
            taken = new CacheLocks(new CacheFolder(settings.folders().caches()), messages);
            locks = taken;
            taken.folder().sweep();
            if (settings.recaches()) {
                taken.reservePinned(lookups);
            }
        }
        return taken;
    }

    /** Null unless the lookup is persistent. */
    public @Nullable Persistence of(LookupSpec lookup) {
        return byLookup.get(lookup.name().value());
    }

    /** See {@link Persistence#pinnedTable}. */
    public @Nullable Table pinnedTable(LookupSpec lookup) {
        Persistence persistence = of(lookup);
        return persistence == null ? null : persistence.pinnedTable();
    }

    /** Discards those that are unfinished. May be called from any thread. */
    @Override
    public void close() {
        for (Persistence persistence : byLookup.values()) {
            persistence.close();
        }
        CacheLocks taken = locks;
        if (taken != null) {
            taken.close();
        }
    }
}
