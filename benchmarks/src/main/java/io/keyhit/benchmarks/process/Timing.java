package io.keyhit.benchmarks.process;

import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;

/** Elapsed time, and peak resident memory where the machine can tell it. */
public record Timing(double seconds, OptionalLong peakKilobytes) {
    /** The median time and the highest peak. */
    public static Timing summarize(List<Timing> runs) {
        return new Timing(
                median(runs.stream().mapToDouble(Timing::seconds)),
                runs.stream().flatMapToLong(run -> run.peakKilobytes().stream()).max());
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Infinite if there are none. */
    public static double leastSeconds(Collection<Timing> timings) {
        return timings.stream().mapToDouble(Timing::seconds).min().orElse(Double.POSITIVE_INFINITY);
    }
}
