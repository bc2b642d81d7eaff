package io.keyhit.plan.keep;

import io.keyhit.cache.CacheFolder;
import io.keyhit.data.Names;
import io.keyhit.error.Messages;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.PersistSpec;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Gives one run the right to change its persistent caches. */
final class CacheLocks implements AutoCloseable {
    private final CacheFolder folder;
    private final Messages messages;
    private final Map<String, CacheFolder.Change> reserved = new ConcurrentHashMap<>();

    CacheLocks(CacheFolder folder, Messages messages) {
        this.folder = folder;
        this.messages = messages;
    }

    /**
     * Takes the locks of the pinned caches, which a rebuild holds until its run ends. They are taken in one order, so that two
     * runs cannot each hold what the other waits for.
     */
    void reservePinned(Collection<LookupSpec> lookups) {
        Set<String> names = new TreeSet<>();
        for (LookupSpec lookup : lookups) {
            PersistSpec persist = lookup.persist();
            if (persist != null && persist.manual()) {
                names.add(Names.key(persist.name().value()));
            }
        }
        names.forEach(name -> reserved.put(name, folder.change(name, messages)));
    }

    CacheFolder folder() {
        return folder;
    }

    /** Waits until no other run is changing a cache. The caller closes what it gets. */
    CacheFolder.Change take(String name) {
        CacheFolder.Change held = reserved.remove(Names.key(name));
        return held != null ? held : folder.change(name, messages);
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        reserved.values().forEach(CacheFolder.Change::close);
    }
}
