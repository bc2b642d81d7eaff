package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Loads awkward and seeded random values into a column of each type, and then upserts, updates and deletes by that column. Each value
 * must come back equal and find exactly its own row, or else stop the run and leave the table as it was.
 *
 * <p>The types are in {@code column-types.txt}. A line {@code === KIND...: TYPE} starts one, for some kinds of database:
 *
 * <pre>
 * keeps A | B => C   values that it holds, with Java's escapes. B is read back as C, and is the same key
 * random PATTERN     more of them, in which # is a digit, N a digit but 0, and @ an awkward character
 * refuses A | B      values that it would change
 * number             values are compared as numbers
 * zone NAME          the job's time_zone
 * no-index           the type cannot be indexed
 * no-key             the database cannot compare its values, so loads by key are refused
 * </pre>
 *
 * <p>{@code -Dkeyhit.types=REGEX} selects types, and {@code -Dkeyhit.seed=N} gives other random values.
 */
class LoadedValuesTest {
    private static final int[] AWKWARD = "aAeéÉßs'\"\\%_,;?😀".codePoints().toArray();

    private static final Pattern SELECTION = Pattern.compile(System.getProperty("keyhit.types", ""));

    /** Fewer rows than this go to the database in a batch, and more by way of a temporary table. */
    private static final int STAGED_ROWS = 64;

    private record Value(String written, String readBack) {}

    private record ColumnType(List<String> kinds, String sql, Map<String, String> lines) {
        List<String> listed(String directive) {
            return lines.containsKey(directive)
                    ? Stream.of(lines.get(directive).split(" \\| ", -1))
                            .map(String::translateEscapes)
                            .toList()
                    : List.of();
        }

        boolean has(String directive) {
            return lines.containsKey(directive);
        }

        String comparable(String value) {
            return has("number") ? new BigDecimal(value).stripTrailingZeros().toPlainString() : value;
        }
    }

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicTest> eachValueComesBackAndFindsItsOwnRow() throws IOException {
        List<ColumnType> types = columnTypes();
        return DatabaseKind.inUse().stream()
                .flatMap(kind -> types.stream()
                        .filter(type -> type.kinds.contains(kind.toString())
                                && SELECTION.matcher(type.sql).find())
                        .map(type -> dynamicTest(kind + " " + type.sql, () -> check(kind, type))));
    }

    private static List<ColumnType> columnTypes() throws IOException {
        List<ColumnType> types = new ArrayList<>();
        try (InputStream file = LoadedValuesTest.class.getResourceAsStream("/column-types.txt")) {
            for (String line : new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .toList()) {
                if (line.startsWith("=== ")) {
                    String[] kindsAndType = line.substring(4).split(":", 2);
                    types.add(new ColumnType(
                            List.of(kindsAndType[0].split(" ", -1)), kindsAndType[1].strip(), new HashMap<>()));
                } else {
                    String[] words = (line + " ").split(" ", 2);
                    types.getLast().lines.merge(words[0], words[1].strip(), (one, other) -> one + " | " + other);
                }
            }
        }
        return types;
    }

    private void check(DatabaseKind kind, ColumnType type) throws IOException, SQLException {
        Path folder = Files.createTempDirectory(root, "type");
        try (var database = new Database(kind, folder)) {
            long seed = type.sql.hashCode() + Long.getLong("keyhit.seed", 0);
            new Trial(type, database, folder, new Random(seed), true).run();
            Trial batches = new Trial(type, database, folder, new Random(seed + 1), false);
            batches.run();
            batches.tryRefused();
        }
    }

    /** One table, and a model of it: each key as it is read back, with the number of the row that has written it last. */
    private static final class Trial {
        private final ColumnType type;
        private final Path folder;
        private final Random random;
        private final boolean staged;
        private final String table;
        private final Terminal terminal;
        private final String title;
        private final List<Value> values = new ArrayList<>();
        private final Map<String, Integer> model = new HashMap<>();
        private int written;

        Trial(ColumnType type, Database database, Path folder, Random random, boolean staged) throws SQLException {
            this.type = type;
            this.folder = folder;
            this.random = random;
            this.staged = staged;
            this.table = staged ? "staged" : "batched";
            this.title = database.kind() + " " + type.sql + ", " + table;
            this.terminal = new Terminal(folder);
            terminal.setVariable("DB", database.url());
            database.execute("CREATE TABLE " + table + " (k " + type.sql + ", n INTEGER)"
                    + (staged || type.has("no-index") || type.has("no-key")
                            ? ""
                            : "; CREATE INDEX i ON " + table + " (k)"));
            for (String kept : type.listed("keeps")) {
                String[] spellings = kept.split(" => ", -1);
                values.add(new Value(spellings[0], type.comparable(spellings[spellings.length - 1])));
            }
            for (String pattern : type.listed("random")) {
                Stream.generate(() -> fill(pattern))
                        .limit(staged ? 30 : 8)
                        .forEach(value -> values.add(new Value(value, type.comparable(value))));
            }
        }

        private String fill(String pattern) {
            StringBuilder value = new StringBuilder();
            pattern.chars()
                    .forEach(sign -> value.appendCodePoint(
                            switch (sign) {
                                case '#' -> '0' + random.nextInt(10);
                                case 'N' -> '1' + random.nextInt(9);
                                case '@' -> AWKWARD[random.nextInt(AWKWARD.length)];
                                default -> sign;
                            }));
            return value.toString();
        }

        void run() throws IOException {
            Set<String> seen = new HashSet<>();
            load(
                    "append",
                    values.stream()
                            .filter(value -> (type.has("no-key") || random.nextBoolean()) && seen.add(value.readBack))
                            .toList());
            if (type.has("no-key")) {
                assertThat(send("upsert", List.of(values.getFirst().written)).exitCode())
                        .as(title)
                        .isIn(1, 2);
                assertTable("a refused upsert");
                return;
            }
            load("update", enough(someValues()));
            load("upsert", enough(values));
            load("update", enough(someValues()));
            load("delete", enough(someValues()));
        }

        /** No key that the column would change may take effect on a row that is there. */
        void tryRefused() throws IOException {
            if (!type.has("no-key")) {
                load("upsert", values);
            }
            for (String value : type.listed("refuses")) {
                for (String mode : type.has("no-key") ? List.of("append") : List.of("append", "upsert", "delete")) {
                    Outcome outcome = send(mode, List.of(value));
                    assertThat(outcome.exitCode())
                            .as("%s: %s of %s\n%s", title, mode, value, outcome.err())
                            .isIn(mode.equals("delete") ? 0 : 1, 1);
                }
                assertTable("the refusal of " + value);
            }
        }

        private List<Value> someValues() {
            return Stream.concat(
                            Stream.of(values.get(random.nextInt(values.size()))),
                            values.stream().filter(_ -> random.nextBoolean()))
                    .toList();
        }

        private List<Value> enough(List<Value> some) {
            List<Value> rows = new ArrayList<>(some);
            while (staged && rows.size() < STAGED_ROWS) {
                rows.addAll(some);
            }
            Collections.shuffle(rows, random);
            return rows;
        }

        private void load(String mode, List<Value> rows) throws IOException {
            int number = written;
            Outcome outcome = send(mode, rows.stream().map(Value::written).toList());
            assertThat(outcome.exitCode())
                    .as("%s: %s\n%s", title, mode, outcome.err())
                    .isZero();
            for (Value row : rows) {
                number++;
                switch (mode) {
                    case "delete" -> model.remove(row.readBack);
                    case "update" -> model.replace(row.readBack, number);
                    default -> model.put(row.readBack, number);
                }
            }
            assertTable(mode);
        }

        private Outcome send(String mode, List<String> keys) throws IOException {
            try (CsvWriter csv = CsvWriter.builder().build(folder.resolve("in.csv"))) {
                csv.writeRecord("k", "n");
                keys.forEach(key -> csv.writeRecord(key, String.valueOf(++written)));
            }
            return runJob("source: {file: in.csv}\ntarget: {connection: db, table: " + table + ", mode: " + mode
                    + (mode.equals("append") ? "" : ", keys: k")
                    + (mode.equals("update") ? ", on_missing: skip}" : "}"));
        }

        private void assertTable(String after) throws IOException {
            Outcome outcome = runJob("source: {connection: db, table: " + table + "}");
            assertThat(outcome.exitCode())
                    .as("%s: reading after %s\n%s", title, after, outcome.err())
                    .isZero();
            try (var rows = CsvReader.builder().ofNamedCsvRecord(outcome.out())) {
                assertThat(rows.stream()
                                .map(row -> Map.entry(
                                        type.comparable(row.getField("k")), Integer.valueOf(row.getField("n")))))
                        .as("%s: after %s", title, after)
                        .containsExactlyInAnyOrderElementsOf(model.entrySet());
            }
        }

        private Outcome runJob(String tables) throws IOException {
            Files.writeString(
                    folder.resolve("job.yaml"),
                    "connections: {db: {url: \"${DB}\"}}\n"
                            + (type.has("zone") ? "time_zone: " + type.lines.get("zone") + "\n" : "") + tables);
            return terminal.run(List.of("run", "job.yaml", "-q"));
        }
    }
}
