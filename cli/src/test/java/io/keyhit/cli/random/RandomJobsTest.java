package io.keyhit.cli.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the program with {@link Model} on random jobs, over files and over each {@link DatabaseKind} in use.
 * {@code -Dkeyhit.seeds=N} runs more of them, and {@code -Dkeyhit.seed=N} only that one.
 */
class RandomJobsTest {
    private static final int USUAL_SEEDS = 300;
    private static final int USUAL_DATABASE_SEEDS = 50;
    private static final int USUAL_PERSISTENT_SEEDS = 100;
    private static final int PERSISTENT_ONE_IN = 4;
    private static final Integer ONLY_SEED = Integer.getInteger("keyhit.seed");
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> programAgreesWithModel() {
        return seeds(USUAL_SEEDS).mapToObj(seed -> test("seed " + seed, () -> checkFiles(seed)));
    }

    @TestFactory
    Stream<DynamicTest> everyStrategyAgreesWithModelOnEveryDatabase() {
        return DatabaseKind.inUse().stream().flatMap(this::testsOn);
    }

    @TestFactory
    Stream<DynamicTest> persistentCachesAgreeWithModel() {
        return seeds(USUAL_PERSISTENT_SEEDS)
                .mapToObj(seed -> test("seed " + seed + " with persist", () -> {
                    var dice = new Dice(seed);
                    checkPersistent("seed " + seed, dice, new JobGenerator(dice).job(), Map.of());
                }));
    }

    @Test
    void mostJobsFinishWithBothHitsAndMisses() {
        List<Job> finished = IntStream.range(0, USUAL_SEEDS)
                .mapToObj(seed -> new JobGenerator(new Dice(seed)).job())
                .filter(job -> new Model(job).failure().isEmpty())
                .toList();

        assertThat(finished).hasSizeBetween(USUAL_SEEDS * 75 / 100, USUAL_SEEDS * 95 / 100);
        assertThat(finished.stream()
                        .filter(job -> total(job, lookup -> lookup.hits) > 0 && total(job, lookup -> lookup.misses) > 0)
                        .count())
                .as("jobs with hits and misses")
                .isGreaterThan(finished.size() * 70L / 100);
        assertThat(finished.stream()
                        .mapToDouble(RandomJobsTest::shareOfHits)
                        .average()
                        .orElseThrow())
                .as("mean share of hits")
                .isBetween(0.4, 0.8);
    }

    private static double shareOfHits(Job job) {
        return total(job, lookup -> lookup.hits) / Math.max(1.0, total(job, lookup -> lookup.probes));
    }

    private static int total(Job job, ToIntFunction<Lookup> count) {
        return job.lookups().stream().mapToInt(count).sum();
    }

    private static IntStream seeds(int usual) {
        return ONLY_SEED != null
                ? IntStream.of(ONLY_SEED)
                : IntStream.range(0, Integer.getInteger("keyhit.seeds", usual));
    }

    private static DynamicTest test(String title, Executable check) {
        return dynamicTest(title, () -> assertTimeoutPreemptively(TIME_LIMIT, check, title));
    }

    private void checkFiles(int seed) throws IOException {
        var dice = new Dice(seed);
        Job job = new JobGenerator(dice).job();
        var trial = new Trial("seed " + seed, dice, job, Map.of());
        trial.run(root);
        trial.run(root, "--strategy", "blocked");
        trial.run(root, "--strategy", "partitioned");
        // This holds no more than a chunk or two of any reference or sort. An aggregate has to fit.
        String tiny = job.files().get(Job.FILE).contains("aggregate") ? "200k" : "24k";
        trial.run(root, "--strategy", "partitioned", "--memory", tiny);
        trial.run(root, "--memory", tiny);
    }

    /** Builds the job's caches whole and then in segments, and reads each kind whole and on demand. */
    private void checkPersistent(String title, Dice dice, Job job, Map<String, String> environment) throws IOException {
        for (Lookup lookup : job.lookups()) {
            lookup.definition.putAll(Map.of("persist", lookup.name, "refresh", "manual"));
        }
        var trial = new Trial(title + " with persist", dice, job, environment);
        for (String segment : List.of(String.valueOf(Integer.MAX_VALUE), "1")) {
            Path folder = Files.createTempDirectory(root, "job");
            trial.runIn(folder, "built", "--segment-size", segment);
            trial.runIn(folder, "reused");
            trial.runIn(folder, "reused", "--segment-size", "1");
        }
    }

    private Stream<DynamicTest> testsOn(DatabaseKind kind) {
        List<String> served = new ArrayList<>();
        List<DynamicTest> jobs = seeds(USUAL_DATABASE_SEEDS)
                .mapToObj(seed -> test("seed " + seed + " on " + kind, () -> served.addAll(checkDatabase(seed, kind))))
                .toList();
        if (jobs.size() < USUAL_DATABASE_SEEDS) {
            return jobs.stream();
        }
        return Stream.concat(
                jobs.stream(),
                DatabaseKind.STRATEGIES.stream()
                        .map(strategy -> test(
                                strategy + " serves a fair share on " + kind,
                                () -> assertThat(Collections.frequency(served, strategy))
                                        .as("jobs of %d that %s served on %s", jobs.size(), strategy, kind)
                                        .isGreaterThanOrEqualTo(jobs.size() / 5))));
    }

    /** Returns the strategies that served a lookup when they were asked to. */
    private List<String> checkDatabase(int seed, DatabaseKind kind) throws IOException, SQLException {
        var dice = new Dice(seed);
        Job job = new JobGenerator(dice, kind).job();
        List<String> served = new ArrayList<>();
        try (var database = new Database(kind, root)) {
            String script = job.files().get(Job.SCRIPT_FILE);
            if (!script.isEmpty()) {
                database.execute(script);
            }
            var trial = new Trial("seed " + seed + " on " + kind, dice, job, Map.of("DB", database.url()));
            trial.run(root);
            for (String strategy : DatabaseKind.STRATEGIES) {
                if (trial.run(root, "--strategy", strategy).contains(strategy)) {
                    served.add(strategy);
                }
            }
            if (seed % PERSISTENT_ONE_IN == 0) {
                var again = new Dice(seed);
                checkPersistent(
                        "seed " + seed + " on " + kind,
                        again,
                        new JobGenerator(again, kind).job(),
                        Map.of("DB", database.url()));
            }
        }
        return served;
    }
}
