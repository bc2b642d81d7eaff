package io.keyhit.plan.setup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The memory that a run can take without pushing anything out: the machine's, or its container's. */
final class FreeMemory {
    private static final String GROUP = "/sys/fs/cgroup/";

    private FreeMemory() {}

    /** Java's own figure counts the system's file cache as taken, and takes long to load. Where Linux does not say, there is no bound. */
    static long bytes() {
        long free = figure("/proc/meminfo", "MemAvailable:", Long.MAX_VALUE >> 10) << 10;
        free = Math.min(free, ofGroup(GROUP + "memory.max", GROUP + "memory.stat", "anon "));
        return Math.min(
                free, ofGroup(GROUP + "memory/memory.limit_in_bytes", GROUP + "memory/memory.stat", "total_rss "));
    }

    private static long ofGroup(String limitFile, String useFile, String used) {
        long limit = figure(limitFile, "", Long.MAX_VALUE);
        return limit == Long.MAX_VALUE ? limit : limit - figure(useFile, used, 0);
    }

    /** The number on the line that starts with a label. */
    private static long figure(String file, String label, long otherwise) {
        try (InputStream in = new FileInputStream(file)) {
            for (String line : new String(in.readNBytes(8192), US_ASCII).split("\n", -1)) {
                if (line.startsWith(label)) {
                    return Long.parseLong(
                            line.substring(label.length()).replace("kB", "").strip());
                }
            }
        } catch (IOException | NumberFormatException e) {
            // There is no such file here, or it says "max".
        }
        return otherwise;
    }
}
