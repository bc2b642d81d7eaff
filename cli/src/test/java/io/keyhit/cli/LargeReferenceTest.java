package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Figures;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * References many times the size of the budget, a tenth of whose rows have one key. Whatever way a strategy takes through
 * the disk, its rows are those of a cache in memory, which {@code RandomJobsTest} holds to the model.
 */
class LargeReferenceTest {
    private static final int REFERENCE_ROWS = 40_000;
    private static final int SOURCE_ROWS = 6_000;
    private static final int HUGE_KEY = 777;
    private static final List<String> LOOKUPS = List.of(
            "match: id",
            "match: id, on_multiple: last, null_keys: match",
            "match: id, order_by: [text DESC, lo]",
            "match: id, on_multiple: reject, on_miss: reject",
            "match: id, on_multiple: all, order_by: hi",
            "match: [id, at BETWEEN lo AND hi], on_multiple: all",
            "match: [id, at >= lo], order_by: lo DESC",
            "match: [id, MOD(at, 7) != MOD(lo, 7)], on_multiple: last, order_by: hi, condition: hi > 100");

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTables() throws IOException {
        var random = new Random(6);
        write("ref.csv", "id,lo,hi,text", IntStream.range(0, REFERENCE_ROWS).mapToObj(row -> {
            int low = random.nextInt(100_000);
            return new Object[] {
                row % 10 == 0 ? HUGE_KEY : key(random),
                low,
                low + random.nextInt(row % 10 == 0 ? 50 : 50_000),
                "text " + random.nextInt(50)
            };
        }));
        write("in.csv", "id,at", IntStream.range(0, SOURCE_ROWS).mapToObj(row ->
                new Object[] {row % 2000 == 0 ? HUGE_KEY : key(random), random.nextInt(100_000)}));
        Files.createDirectory(folder.resolve("temporary"));
    }

    private static Object key(Random random) {
        return random.nextInt(2000) == 0 ? "" : random.nextInt(20_000);
    }

    private static void write(String name, String header, Stream<Object[]> rows) throws IOException {
        Files.writeString(
                folder.resolve(name),
                rows.sorted(Comparator.comparing(row -> row[0] instanceof Integer key ? key : Integer.MAX_VALUE))
                        .map(row -> Stream.of(row).map(String::valueOf).collect(Collectors.joining(",")))
                        .collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    @TestFactory
    Stream<DynamicTest> everyStrategyGivesTheRowsOfACacheInMemory() {
        return LOOKUPS.stream()
                .map(lookup -> DynamicTest.dynamicTest(lookup, () -> {
                    String job = job(lookup, "[{lookup: ref}]");
                    String expected = run(job, "cached", "--strategy", "cached");
                    assertThat(run(job, "partitioned", "--strategy", "partitioned"))
                            .isEqualTo(expected);
                    assertThat(run(
                                    job,
                                    "partitioned",
                                    "--strategy",
                                    "partitioned",
                                    "--memory",
                                    "400k",
                                    "--threads",
                                    "3"))
                            .isEqualTo(expected);
                    assertThat(run(job, "partitioned", "--strategy", "cached", "--memory", "400k"))
                            .isEqualTo(expected);
                    assertThat(run(job, "blocked", "--strategy", "blocked")).isEqualTo(expected);
                    assertThat(run(job, "partitioned", "--strategy", "blocked", "--memory", "300k"))
                            .isEqualTo(expected);
                    assertThat(run(job, "merge", "--strategy", "merge", "--chunk-size", "300"))
                            .isEqualTo(expected);
                    assertThat(run(job, "merge", "--memory", "400k")).isEqualTo(expected);
                }));
    }

    @TestFactory
    Stream<DynamicTest> whatHasNoPartsGoesThroughATemporaryCacheFile() {
        return Stream.of(
                        job("match: [at BETWEEN lo AND hi], return: text", "[{lookup: ref}]"),
                        job(
                                "match: [at >= lo], return: text, order_by: [lo DESC, text], on_multiple: first",
                                "[{lookup: ref}]"),
                        job(
                                "match: id, return: hi, order_by: text, on_multiple: last",
                                "[{derive: {found: ':LKP.ref(id + 1)'}}]"))
                .map(job -> DynamicTest.dynamicTest(
                        job,
                        () -> assertThat(run(job, "partitioned", "--memory", "800k"))
                                .isEqualTo(run(job, "cached"))));
    }

    @Test
    void eachOfSeveralStepsIsRehearsedWithTheRowsOfThoseBefore() throws IOException {
        String job = job(
                "match: id, return: lo, on_multiple: first",
                "[{lookup: ref}, {filter: lo > 20000}, {sort: at}, {lookup: ref, with: {id: 'MOD(lo, 20000)'}, return: hi}]");
        String expected = run(job, "cached");

        assertThat(run(job, "partitioned", "--memory", "400k")).isEqualTo(expected);
        assertThat(run(job, "blocked", "--strategy", "blocked")).isEqualTo(expected);
    }

    @RepeatedTest(5)
    void oneThreadMayGiveUpGatheringKeysWhileOthersWait() throws IOException {
        String job = job("match: id", "[{lookup: ref}]");
        assertThat(run(
                        job,
                        "partitioned",
                        "--strategy",
                        "blocked",
                        "--memory",
                        "300k",
                        "--threads",
                        "8",
                        "--chunk-size",
                        "3000"))
                .isEqualTo(run(job, "cached", "--strategy", "cached"));
    }

    @Test
    void aSortLargerThanTheBudgetIsStable() throws IOException {
        String job = "source: {file: ref.csv}\nsteps: [{sort: [text DESC]}]";
        List<String> rows = new ArrayList<>(Files.readAllLines(folder.resolve("ref.csv")));
        rows.subList(1, rows.size())
                .sort(Comparator.comparing((String row) -> row.substring(row.lastIndexOf(',')))
                        .reversed());

        assertThat(run(job.replace("csv}", "csv, types: {text: text}}"), null, "--memory", "200k")
                        .lines())
                .containsExactlyElementsOf(rows);
    }

    private static String job(String lookup, String steps) {
        return """
                source: {file: in.csv, sorted: true, types: {id: integer}}
                lookups:
                  ref: {file: ref.csv, sorted: true, types: {text: text}, %s}
                steps: %s
                rejects: {file: rejects.csv}
                """.formatted(lookup.replaceAll("MOD\\(at.*?lo, 7\\)", "\"$0\""), steps);
    }

    /** Returns the rows, the rejects and the counts of a run that the strategy has served. */
    private static String run(String job, String strategy, String... options) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), job);
        List<String> command = new ArrayList<>(List.of("run", "job.yaml", "--temp-dir", "temporary"));
        command.addAll(Figures.OPTION);
        command.addAll(List.of(options));
        Outcome outcome = new Terminal(folder).run(command);

        assertThat(outcome.exitCode()).as(outcome.err()).isZero();
        assertThat(folder.resolve("temporary")).isEmptyDirectory();
        if (strategy == null) {
            return outcome.out();
        }
        var figures = Figures.read(folder);
        assertThat(figures).as(command.toString()).containsEntry("lookups.ref.strategy", strategy);
        figures.keySet().removeIf(name -> !name.matches("rows_.*|.*\\.(probes|hits|misses|unmet)"));
        return outcome.out() + Files.readString(folder.resolve("rejects.csv")) + figures;
    }
}
