package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.Contender;
import io.keyhit.benchmarks.process.Stopwatch;
import io.keyhit.benchmarks.process.Timing;
import io.keyhit.benchmarks.workload.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks that contenders give the same rows, then times them in turn. */
final class Race {
    private final Stopwatch stopwatch;
    private final int runs;

    Race(Stopwatch stopwatch, int runs) {
        this.stopwatch = stopwatch;
        this.runs = runs;
    }

    /** Gives a timing for each contender, in their order. */
    Map<Contender, Timing> run(Stage stage, List<Contender> contenders) throws IOException, InterruptedException {
        Map<Contender, Timing> checking = checkRows(stage, contenders);
        if (runs == 0) {
            return checking;
        }
        Map<Contender, List<Timing>> timings = new LinkedHashMap<>();
        for (int round = 0; round < runs; round++) {
            for (Contender contender : contenders) {
                timings.computeIfAbsent(contender, key -> new ArrayList<>()).add(runOnce(stage, contender));
            }
        }
        Map<Contender, Timing> summaries = new LinkedHashMap<>();
        timings.forEach((contender, each) -> summaries.put(contender, Timing.summarize(each)));
        return summaries;
    }

    /** This round's times count only if there is no other, so it also absorbs a launcher's first build and cold file caches. */
    private Map<Contender, Timing> checkRows(Stage stage, List<Contender> contenders)
            throws IOException, InterruptedException {
        Map<Contender, Timing> timings = new LinkedHashMap<>();
        Contender first = contenders.get(0);
        timings.put(first, runOnce(stage, first));
        Path expectedFolder = stage.outputSetAside();
        OutputDigest expected = OutputDigest.of(expectedFolder);
        for (Contender other : contenders.subList(1, contenders.size())) {
            timings.put(other, runOnce(stage, other));
            expected.requireSame(OutputDigest.of(stage.output()), first.name() + " and " + other.name());
        }
        Folders.delete(expectedFolder);
        return timings;
    }

    private Timing runOnce(Stage stage, Contender contender) throws IOException, InterruptedException {
        stage.reset();
        return stopwatch.time(contender, stage.folder());
    }
}
