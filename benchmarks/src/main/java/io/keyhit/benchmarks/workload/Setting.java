package io.keyhit.benchmarks.workload;

/** How keyhit is started for a workload. A peer's script says the like for itself. */
public enum Setting {
    DEFAULTS,
    /** The job's persistent caches are built beforehand. */
    BUILT_CACHE,
    /** A budget of 1 GB, and temporary files on a real disk. */
    ONE_GIGABYTE
}
