package io.keyhit.benchmarks;

import io.keyhit.benchmarks.data.AccountData;
import io.keyhit.benchmarks.process.Stopwatch;
import io.keyhit.benchmarks.workload.Workload;
import io.keyhit.benchmarks.workload.Workloads;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** Races the planner's choice against the forced strategies, over a grid of source and reference sizes. */
final class PlannerCheck {
    private static final List<Integer> SOURCE_ROWS = List.of(100, 10_000, 1_000_000);
    private static final List<Integer> REFERENCE_ROWS = List.of(1000, 100_000, 5_000_000);

    /** A kind of reference, and the strategies that serve it. */
    private record Place(String name, Workload workload, List<String> strategies) {
        Place(String name, Workload jobOf, String... strategies) {
            this(name, jobOf.forPlanner("planner-" + name, AccountData::writeAccounts), List.of(strategies));
        }
    }

    private static final List<Place> PLACES = List.of(
            new Place("file", Workloads.BLOCKED, "cached", "blocked", "partitioned"),
            new Place("postgresql", Workloads.SPARSE, "cached", "sparse", "blocked"));

    private final Options options;
    private final Stopwatch stopwatch;
    private final Report report;

    PlannerCheck(Options options, Stopwatch stopwatch, Report report) {
        this.options = options;
        this.stopwatch = stopwatch;
        this.report = report;
    }

    void run() throws IOException, InterruptedException {
        for (Place place : PLACES) {
            for (int accounts : axis(REFERENCE_ROWS)) {
                try (Stage stage = new Stage(options, place.workload(), accounts)) {
                    stage.prepare();
                    raceSources(place, stage, accounts);
                }
            }
        }
    }

    private void raceSources(Place place, Stage stage, int accounts) throws IOException, InterruptedException {
        for (int payments : axis(SOURCE_ROWS)) {
            System.err.println("planner, " + place.name() + ", " + payments + " rows against " + accounts);
            AccountData.writePayments(stage.folder(), payments, accounts, new SplittableRandom(options.seed).split());
            if (payments == SOURCE_ROWS.get(0)) {
                // Absorbs a launcher's first build and cold caches.
                stage.keyhit().runUntimed(stage.folder());
            }
            StrategyRace.Outcome outcome = new StrategyRace(stopwatch, stage).run(place.strategies(), options.runs);
            report.addChoice(place.name(), accounts, payments, outcome);
        }
    }

    private List<Integer> axis(List<Integer> rows) {
        return options.size == Options.Sizes.TINY ? rows.subList(0, rows.size() - 1) : rows;
    }
}
