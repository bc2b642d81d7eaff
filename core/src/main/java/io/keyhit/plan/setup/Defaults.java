package io.keyhit.plan.setup;

import java.util.Map;

/** The settings of a run whose caller names none. */
public final class Defaults {
    private static final double FREE_SHARE = 0.6;
    private static final long LEAST_MEMORY = 16 << 20;

    /** What a run needs of the heap besides its budget, which matters only where the heap is small. */
    private static final long HEAP_RESERVE = 32 << 20;

    private Defaults() {}

    /** The budget, of which the heap can hold {@code most}. */
    public static long memory(long most) {
        long room = Math.min(most, Runtime.getRuntime().maxMemory() - HEAP_RESERVE);
        return Math.max(LEAST_MEMORY, Math.min(room, (long) (FreeMemory.bytes() * FREE_SHARE)));
    }

    public static String cacheFolder(Map<String, String> environment) {
        String home = variable(environment, "HOME", System.getProperty("user.home"));
        String users = System.getProperty("os.name").startsWith("Mac")
                ? home + "/Library/Caches"
                : variable(environment, "LOCALAPPDATA", home + "/.cache");
        return variable(environment, "KEYHIT_CACHE_DIR", variable(environment, "XDG_CACHE_HOME", users) + "/keyhit");
    }

    public static String temporaryFolder(Map<String, String> environment) {
        return variable(environment, "TMPDIR", System.getProperty("java.io.tmpdir"));
    }

    private static String variable(Map<String, String> environment, String name, String otherwise) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? otherwise : value;
    }
}
