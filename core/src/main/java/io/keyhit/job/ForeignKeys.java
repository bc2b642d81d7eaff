package io.keyhit.job;

import io.keyhit.data.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What other tools call the keys of a job. */
final class ForeignKeys {
    private static final Map<Key, String> NAMES = Map.ofEntries(
            Map.entry(Key.QUERY, "(lookup)?sql(override|query)?|override"),
            Map.entry(Key.WHERE, "(lookup)?sourcefilter"),
            Map.entry(Key.TABLE, "(lookup)?tablename|lookuptable"),
            Map.entry(Key.FILE, "(lookup)?(source)?filename"),
            Map.entry(Key.CONNECTION, "connectioninformation"),
            Map.entry(Key.MATCH, "lookupcondition|on|join"),
            Map.entry(Key.ON_MULTIPLE, "(lookup)?(policy)?(on)?multiplematch(es)?"),
            Map.entry(Key.STRATEGY, "(lookup)?caching(enabled)?"),
            Map.entry(Key.PERSIST, "(lookup)?(cache)?persistent(cache)?|cachefilenameprefix"),
            Map.entry(Key.REFRESH, "recache(fromlookupsource)?"),
            Map.entry(Key.DYNAMIC, "dynamic(lookup)?cache"),
            Map.entry(Key.IGNORE_CASE, "casesensitive(stringcomparison)?"),
            Map.entry(Key.NULL_ORDER, "nullordering"),
            Map.entry(Key.SORTED, "sortedinput"),
            Map.entry(Key.RETURN_OLD, "outputoldvalue(onupdate)?"),
            Map.entry(Key.UPDATE_WHEN, "updatedynamiccachecondition"),
            Map.entry(Key.IGNORE_NULLS, "ignorenullinputs(forupdates)?"),
            Map.entry(Key.IGNORE_CHANGES, "ignoreincomparison"));

    private ForeignKeys() {}

    /** The one of some keys that a name stands for, however its words are joined, or null. */
    static @Nullable Key meant(String name, List<Key> keys) {
        String joined = Names.key(name).replaceAll("[-_ ]", "");
        return keys.stream()
                .filter(key -> NAMES.containsKey(key) && joined.matches(NAMES.get(key)))
                .findFirst()
                .orElse(null);
    }
}
