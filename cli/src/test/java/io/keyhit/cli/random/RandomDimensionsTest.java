package io.keyhit.cli.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compares dynamic caches with {@link Dimension}, over two loads that are written back. {@code -Dkeyhit.seeds=N} runs more. */
class RandomDimensionsTest {
    private static final int USUAL_SEEDS = 120;
    private static final List<String> SOURCE = List.of("code", "other", "city", "name", "note", "day");

    /** A lookup step, or a call if it names a column, with the source column that holds its key. */
    private record Use(String name, String key, String column) {
        Map<String, Object> definition() {
            if (column != null) {
                return Map.of("derive", Map.of(name, ":LKP.dim." + column + "(" + key + ")"));
            }
            List<String> returned = Dimension.RETURNED.stream()
                    .map(own -> own + " AS " + name + own)
                    .toList();
            return Map.of("lookup", "dim", "with", Map.of("code", key), "return", returned);
        }

        List<String> apply(Dimension model, Map<String, String> row) throws Dimension.BadValue {
            return column == null ? model.step(row.get(key), row) : List.of(model.call(row.get(key), column));
        }
    }

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> programAgreesWithModel() {
        return IntStream.range(0, Integer.getInteger("keyhit.seeds", USUAL_SEEDS))
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
    }

    private void check(int seed) throws IOException {
        var dice = new Dice(seed);
        Path folder = Files.createTempDirectory(root, "job");
        List<String> codes = IntStream.rangeClosed(0, dice.between(1, 30))
                .mapToObj(n -> "k" + n)
                .toList();
        var model = new Dimension(dice, codes);
        List<Use> uses = uses(dice);
        String job = job(dice, model, uses);
        Files.writeString(folder.resolve("job.yaml"), job);
        Files.writeString(folder.resolve("dim.csv"), Csv.write(Dimension.COLUMNS, fields(model.rows)));
        for (int firstDay : List.of(4, 15)) {
            List<Map<String, String>> source = source(dice, codes, firstDay);
            Files.writeString(folder.resolve("in.csv"), Csv.write(SOURCE, fields(source)));
            String command = "run job.yaml --threads %s --chunk-size %d --segment-size %s"
                    .formatted(dice.oneOf("1", "3"), dice.between(1, 2000), dice.oneOf("1", "1000000"));
            Outcome outcome = new Terminal(folder).run(Terminal.words(command));
            String title = "seed " + seed + ": " + command + "\n" + job + outcome.err();
            assertThat(outcome.exitCode()).as(title).isZero();
            assertThat(rows(folder.resolve("out.csv")))
                    .as(title)
                    .containsExactlyElementsOf(expected(model, uses, source));
            assertThat(rows(folder.resolve("dim.csv"))).as(title).containsExactlyElementsOf(fields(model.rows));
        }
    }

    private static List<Use> uses(Dice dice) {
        List<Use> uses = new ArrayList<>(List.of(new Use("a_", "code", null)));
        if (dice.chance(40)) {
            uses.add(new Use("b_", "other", null));
        }
        for (int calls = dice.between(-1, 3); calls > 0; calls--) {
            uses.add(new Use("call" + calls, dice.oneOf("code", "other"), dice.oneOf(Dimension.RETURNED)));
        }
        return dice.shuffled(uses);
    }

    private static String job(Dice dice, Dimension model, List<Use> uses) {
        Map<String, Object> lookup = new LinkedHashMap<>(Map.of("file", "dim.csv", "match", "code"));
        lookup.put("dynamic", model.definition());
        if (dice.chance(40)) {
            lookup.put("persist", "dim");
        }
        return Yaml.of(Map.of(
                "source", Map.of("file", "in.csv"),
                "on_bad_row", "reject",
                "lookups", Map.of("dim", lookup),
                "steps", uses.stream().map(Use::definition).toList(),
                "target", Map.of("file", "out.csv"),
                "rejects", Map.of("file", "rejects.csv")));
    }

    /** Rows whose days mostly ascend. */
    private static List<Map<String, String>> source(Dice dice, List<String> codes, int firstDay) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (int count = dice.between(1, 120); rows.size() < count; ) {
            Map<String, String> row = new LinkedHashMap<>();
            row.put("code", dice.chance(3) ? "" : dice.oneOf(codes));
            row.put("other", dice.chance(20) ? row.get("code") : dice.oneOf(codes));
            Dimension.SET.forEach(column -> row.put(column, Dimension.value(dice)));
            row.put(
                    "day",
                    Dimension.day(dice.chance(10) ? dice.between(1, firstDay) : firstDay + 12 * rows.size() / count));
            rows.add(row);
        }
        return rows;
    }

    private static List<List<String>> expected(Dimension model, List<Use> uses, List<Map<String, String>> source) {
        List<List<String>> lines = new ArrayList<>();
        for (Map<String, String> row : source) {
            List<String> line = new ArrayList<>(row.values());
            try {
                for (Use use : uses) {
                    line.addAll(use.apply(model, row));
                }
                lines.add(line);
            } catch (Dimension.BadValue rejected) {
                // What its earlier steps have changed stands.
            }
        }
        return lines;
    }

    private static List<List<String>> fields(List<Map<String, String>> rows) {
        return rows.stream().map(row -> List.copyOf(row.values())).toList();
    }

    private static List<List<String>> rows(Path file) throws IOException {
        return Csv.read(file).stream().skip(1).toList();
    }
}
