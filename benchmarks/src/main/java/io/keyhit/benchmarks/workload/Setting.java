package io.keyhit.benchmarks.workload;

/** How keyhit is started for a workload. A peer's script says the like for itself. */
public enum Setting {
    DEFAULTS,
    /** The job's persistent caches are built beforehand. */
    BUILT_CACHE,
    /** Temporary files go to a real disk. */
    DISK,
    /** Like {@link #DISK}, with a budget of 1 GB. */
    ONE_GIGABYTE,
    /** Each contender reads orders.csv from a pipe, and writes to one. */
    PIPES,
    /** The job is imported from the workload's {@linkplain Script#MAPPING mapping}. */
    IMPORTED,
    /** On Spark, in local mode with all cores. */
    SPARK;

    public boolean needsDisk() {
        return this == DISK || this == ONE_GIGABYTE;
    }
}
