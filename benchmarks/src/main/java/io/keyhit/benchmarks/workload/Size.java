package io.keyhit.benchmarks.workload;

import java.util.function.ToIntFunction;

/** How much of a workload's full data there is. */
public enum Size {
    /** Only good for trying the scripts. */
    TINY(1000),
    SMALL(10),
    LARGE(1);

    private final int divisor;

    Size(int divisor) {
        this.divisor = divisor;
    }

    static ToIntFunction<Size> upTo(int largeRows) {
        return size -> largeRows / size.divisor;
    }
}
