package io.keyhit.benchmarks.process;

import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;

/** Elapsed time, and peak resident memory where the machine can tell it. */
public record Timing(double seconds, OptionalLong peakKilobytes) {
    /** The median time and the highest peak. */
    public static Timing summarize(List<Timing> runs) {
        double[] seconds = runs.stream().mapToDouble(Timing::seconds).sorted().toArray();
        return new Timing(
                (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2,
                runs.stream().flatMapToLong(run -> run.peakKilobytes().stream()).max());
    }

    /** Infinite if there are none. */
    public static double leastSeconds(Collection<Timing> timings) {
        return timings.stream().mapToDouble(Timing::seconds).min().orElse(Double.POSITIVE_INFINITY);
    }
}
