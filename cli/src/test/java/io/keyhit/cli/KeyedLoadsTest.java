package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random updates, upserts and deletes, against a list to which the rows are applied one by one. */
class KeyedLoadsTest {
    private static final List<String> MODES = List.of("update", "upsert", "delete");
    private static final List<String> NAMES = List.of("a", "A", "a ", "é", "e", "NULL");

    private record Row(String name, int part, int value) {
        static Row random(Random random) {
            return new Row(NAMES.get(random.nextInt(NAMES.size())), random.nextInt(12), random.nextInt(1000));
        }

        boolean finds(Row other) {
            return !name.equals("NULL") && name.equals(other.name) && part == other.part;
        }

        @Override
        public String toString() {
            return name + "," + part + "," + value;
        }
    }

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> rowsTakeEffectOneByOne() {
        return DatabaseKind.inUse().stream()
                .flatMap(kind -> IntStream.range(0, 12)
                        .mapToObj(seed -> dynamicTest(kind + " " + seed, () -> check(kind, seed))));
    }

    private void check(DatabaseKind kind, int seed) throws IOException, SQLException {
        Random random = new Random(seed);
        String mode = MODES.get(seed % 3);
        List<Row> table = new ArrayList<>(
                Stream.generate(() -> Row.random(random)).limit(50).toList());
        List<Row> rows = Stream.generate(() -> Row.random(random))
                .limit(seed % 2 == 0 ? 40 : 100)
                .toList();
        Files.write(folder.resolve("in.csv"), rows.stream().map(Row::toString).toList());
        Files.writeString(
                folder.resolve("job.yaml"), """
                connections: {db: {url: "${DB}"}}
                source: {file: in.csv, header: false, columns: [name, part, v], nulls: "NULL"}
                target: {connection: db, table: t, keys: [name, part], mode: %s}
                """.formatted(mode.equals("update") ? "update, on_missing: skip" : mode));
        try (var database = new Database(kind, folder)) {
            database.execute("CREATE TABLE t (name VARCHAR(200), part INTEGER, v INTEGER)"
                    + (seed < 6 ? "" : "; CREATE INDEX i ON t (name, part)"));
            for (Row row : table) {
                database.execute(
                        "INSERT INTO t VALUES (NULLIF('%s', 'NULL'), %d, %d)".formatted(row.name, row.part, row.value));
            }
            var terminal = new Terminal(folder);
            terminal.setVariable("DB", database.url());

            Outcome outcome = terminal.run(List.of("run", "job.yaml", "--chunk-size", "100"));

            rows.forEach(row -> apply(mode, row, table));
            assertThat(outcome.exitCode()).as(outcome.err()).isZero();
            assertThat(database.select("SELECT * FROM t"))
                    .as("%s, seed %d", kind, seed)
                    .containsExactlyInAnyOrderElementsOf(
                            table.stream().map(Row::toString).toList());
        }
    }

    private static void apply(String mode, Row row, List<Row> table) {
        if (mode.equals("delete")) {
            table.removeIf(row::finds);
        } else if (mode.equals("upsert") && table.stream().noneMatch(row::finds)) {
            table.add(row);
        } else {
            table.replaceAll(old -> row.finds(old) ? row : old);
        }
    }
}
