package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.BenchmarkFailure;
import io.keyhit.benchmarks.process.Contender;
import io.keyhit.benchmarks.process.Stopwatch;
import io.keyhit.benchmarks.process.Timing;
import io.keyhit.benchmarks.workload.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.JsonPointerBasedFilter;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.core.json.JsonFactory;

/** Times the planner's choice for one job against forced strategies, spending little on those that are behind. */
final class StrategyRace {
    private static final String AUTO = "auto";
    private static final String STATS = "stats.json";
    private static final String STRATEGY_IN_STATS = "/lookups/account/strategy";
    private static final double STOP_FACTOR = 2;
    private static final double STOP_GRACE_SECONDS = 0.5;
    private static final double REPEAT_FACTOR = 1.5;

    /**
     * The times by strategy.
     *
     * @param notes for each forced strategy that has no time, the reason
     */
    record Outcome(String choice, Timing auto, Map<String, Timing> forced, Map<String, String> notes) {}

    private final Stopwatch stopwatch;
    private final Stage stage;
    private final Map<String, List<Timing>> timings = new LinkedHashMap<>();
    private final Map<String, String> notes = new LinkedHashMap<>();

    StrategyRace(Stopwatch stopwatch, Stage stage) {
        this.stopwatch = stopwatch;
        this.stage = stage;
    }

    Outcome run(List<String> strategies, int runs) throws IOException, InterruptedException {
        time(AUTO);
        String choice = strategyUsed();
        Path expectedFolder = stage.outputSetAside();
        OutputDigest expected = OutputDigest.of(expectedFolder);
        for (String strategy : strategies) {
            tryForced(strategy, expected);
        }
        Folders.delete(expectedFolder);
        List<String> contenders = worthRepeating();
        for (int round = 1; round < runs; round++) {
            for (String strategy : contenders) {
                time(strategy);
            }
        }
        Map<String, Timing> forced = medians();
        return new Outcome(choice, Objects.requireNonNull(forced.remove(AUTO)), forced, notes);
    }

    private void tryForced(String strategy, OutputDigest expected) throws IOException, InterruptedException {
        double limit = STOP_FACTOR * Timing.leastSeconds(medians().values()) + STOP_GRACE_SECONDS;
        stage.reset();
        Optional<Timing> timing =
                stopwatch.timeWithin(Duration.ofMillis((long) (limit * 1000)), keyhit(strategy), stage.folder());
        if (timing.isEmpty()) {
            notes.put(strategy, "over " + Report.seconds(limit));
            return;
        }
        expected.requireSame(OutputDigest.of(stage.output()), AUTO + " and " + strategy);
        String used = strategyUsed();
        if (used.equals(strategy)) {
            add(strategy, timing.get());
        } else {
            notes.put(strategy, "ran as " + used);
        }
    }

    /** The planner's choice, and the forced strategies that may prove the best. */
    private List<String> worthRepeating() {
        Map<String, Timing> forced = medians();
        forced.remove(AUTO);
        double limit = REPEAT_FACTOR * Timing.leastSeconds(forced.values());
        List<String> strategies = new ArrayList<>(List.of(AUTO));
        forced.forEach((strategy, timing) -> {
            if (timing.seconds() <= limit) {
                strategies.add(strategy);
            }
        });
        return strategies;
    }

    private Map<String, Timing> medians() {
        Map<String, Timing> medians = new LinkedHashMap<>();
        timings.forEach((strategy, each) -> medians.put(strategy, Timing.summarize(each)));
        return medians;
    }

    private void time(String strategy) throws IOException, InterruptedException {
        stage.reset();
        add(strategy, stopwatch.time(keyhit(strategy), stage.folder()));
    }

    private void add(String strategy, Timing timing) {
        timings.computeIfAbsent(strategy, key -> new ArrayList<>()).add(timing);
    }

    private Contender keyhit(String strategy) {
        return stage.keyhit().withOption("--strategy", strategy).withOption("--stats", STATS);
    }

    private String strategyUsed() throws IOException {
        try (JsonParser stats = new FilteringParserDelegate(
                new JsonFactory()
                        .createParser(
                                ObjectReadContext.empty(),
                                stage.folder().resolve(STATS).toFile()),
                new JsonPointerBasedFilter(STRATEGY_IN_STATS),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            if (stats.nextToken() == null) {
                throw new BenchmarkFailure("keyhit's " + STATS + " has no " + STRATEGY_IN_STATS);
            }
            return stats.getString();
        }
    }
}
