package io.keyhit.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Job;
import io.keyhit.Lookup;
import io.keyhit.OpenLookup;
import io.keyhit.Options;
import io.keyhit.Row;
import io.keyhit.Table;
import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class OpenLookupTest {
    private static final Table CITIES = Table.rows(
            List.of("id", "city"), List.of(List.of("007", "Köln"), List.of("7", "Oslo"), List.of("7", "Bergen")));

    @TempDir
    Path folder;

    static List<DatabaseKind> databases() {
        return DatabaseKind.inUse();
    }

    @Test
    void textIsComparedAsWrittenUnlessATypeIsDeclared() {
        try (OpenLookup text = Lookup.in(CITIES).match("id").open();
                OpenLookup number =
                        Lookup.in(CITIES).match("id").onMultiple("all").open("id: integer")) {
            assertThat(text.find(7).orElseThrow()).hasToString("{city=Oslo}");
            assertThat(text.find("07")).isEmpty();
            assertThat(text.find((Object) null)).isEmpty();
            assertThat(number.findAll(7L))
                    .extracting(row -> row.text("CITY"))
                    .containsExactly("Köln", "Oslo", "Bergen");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "last", "any", "all", "reject", "fail"})
    void findAllGivesEveryMatchInOrderUnderEachPolicy(String policy) {
        try (OpenLookup lookup = Lookup.in(CITIES)
                .match("id")
                .orderBy("city")
                .onMultiple(policy)
                .onMiss("reject")
                .open("id: integer")) {
            assertThat(lookup.findAll(7)).extracting(row -> row.text("city")).containsExactly("Bergen", "Köln", "Oslo");
            assertThat(lookup.findAll(8)).isEmpty();
            switch (policy) {
                case "fail" -> assertThatThrownBy(() -> lookup.find(7)).hasMessageContaining("several matches");
                case "reject" -> assertThat(lookup.find(7)).isEmpty();
                default ->
                    assertThat(lookup.find(7).orElseThrow().text("city"))
                            .isEqualTo(policy.equals("last") ? "Oslo" : "Bergen");
            }
        }
    }

    @Test
    void aTextThatIsCutInsideACharacterIsRefusedRatherThanTakenForAQuestionMark() {
        Table marks = Table.rows(List.of("id", "name"), List.of(List.of("ab?", "mark"), List.of("ab😀", "smile")));
        try (OpenLookup lookup = Lookup.in(marks).match("id").open()) {
            assertThat(lookup.find("ab😀").orElseThrow().text("name")).isEqualTo("smile");
            for (String cut : List.of("ab😀".substring(0, 3), "ab" + "😀".substring(1))) {
                assertThatThrownBy(() -> lookup.find(cut)).hasMessageContaining("half of a surrogate pair after 'ab'");
            }
        }
    }

    @Test
    void aCutCharacterIsRefusedWithItsPlaceWhereverItComesIn() {
        String cut = "ab😀".substring(0, 3);
        Table own = Table.rows(List.of("id", "name"), List.of(List.of("1", "a"), List.of("2", cut)));
        assertThatThrownBy(() -> Lookup.in(own).match("id").open())
                .hasMessageContaining("row 2, column name: the text has half");

        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:");
        Table queried = Table.query(database, "SELECT 'a' AS \"id\", 'ab' || CHAR(55357) AS \"name\"");
        assertThatThrownBy(() -> Lookup.in(queried).match("id").open())
                .hasMessageContaining("row 1, column name: the text has half");

        assertThatThrownBy(() -> Options.defaults().parameter("CITY", cut))
                .hasMessageContainingAll("parameter CITY", "half of a surrogate pair");
        assertThatThrownBy(() ->
                        Lookup.in(CITIES).match("id").orDefault("city", cut).open())
                .hasMessageContaining("half of a surrogate pair");
    }

    @Test
    void aWholeNumberThatOneLookupGivesCanBeTheKeyOfAnother() {
        try (OpenLookup lookup = Lookup.in(CITIES).match("id").open()) {
            assertThat(lookup.find(new BigDecimal("7")).orElseThrow()).hasToString("{city=Oslo}");
            assertThatThrownBy(() -> lookup.find(new BigDecimal("7.0"))).hasMessageContaining("has no type");
        }
    }

    @Test
    void policiesDecideWhichKeysOfABatchHaveRows() {
        List<String> keys = Arrays.asList("x", "7", null, "007");
        Lookup lookup = Lookup.in(CITIES).match("id");
        assertThat(probe(lookup.orDefault("city", "?"), keys))
                .containsExactly("0 false ?", "1 true Oslo", "2 false ?", "3 true Köln");
        assertThat(probe(lookup.onMiss("drop").onMultiple("all"), keys))
                .containsExactly("1 true Oslo", "1 true Bergen", "3 true Köln");
        assertThat(probe(lookup.onMiss("reject").onMultiple("last"), keys))
                .containsExactly("1 true Bergen", "3 true Köln");
        assertThat(probe(lookup, List.of())).isEmpty();
    }

    private static List<String> probe(Lookup lookup, List<String> keys) {
        try (OpenLookup open = lookup.open()) {
            return open.probe(keys).stream()
                    .map(row -> row.index() + " " + row.isHit() + " " + row.text(0))
                    .toList();
        }
    }

    @Test
    void aFailedProbeLeavesTheLookupUsable() {
        try (OpenLookup lookup = Lookup.in(CITIES).match("id").onMiss("fail").open("id: integer")) {
            assertThatThrownBy(() -> lookup.probe(List.of(7, 8))).hasMessageContainingAll("row 2", "'8'");
            assertThatThrownBy(() -> lookup.find("seven")).hasMessageContaining("bad value in id");
            assertThatThrownBy(() -> lookup.find(7, 7)).hasMessageContaining("takes 1 value (id), not 2");
            assertThat(lookup.find(7)).isPresent();
        }
    }

    @Test
    void slipsAreNamed() {
        assertThatThrownBy(() ->
                        Lookup.in(CITIES).match("id").with("on_mis", "drop").open())
                .hasMessageContaining("on_miss");
        assertThatThrownBy(() -> Lookup.in(CITIES).match("n > id").open())
                .hasMessageContaining("name the values that a probe gives");
        assertThatThrownBy(() -> Lookup.in(CITIES)
                        .match("id")
                        .with("dynamic", Map.of("set", "city"))
                        .open())
                .hasMessageContaining("order of rows");
        assertThatThrownBy(() -> Lookup.in(Table.rows(List.of("id"), List.of(List.of(1, 2))))
                        .match("id")
                        .open())
                .hasMessageContaining("row 1: the row has 2 values");
        OpenLookup lookup = Lookup.in(CITIES).match("id").open();
        assertThatThrownBy(() -> lookup.find(LocalDate.EPOCH)).hasMessageContaining("id: date");
        Row row = lookup.find("7").orElseThrow();
        assertThatThrownBy(() -> row.text("cty")).hasMessageContaining("city");
        lookup.close();
        assertThatThrownBy(() -> lookup.find("7")).isInstanceOf(IllegalStateException.class);
        assertThat(row.text("city")).isEqualTo("Oslo");
    }

    @Test
    void valuesComeBackInTheirTypes() {
        List<Object> values = List.of(
                new BigDecimal("1.50"),
                true,
                LocalDate.of(2024, 2, 29),
                LocalDateTime.of(2024, 1, 2, 3, 4),
                Instant.ofEpochSecond(5, 6000),
                "007");
        Table table = Table.rows(List.of("n", "b", "d", "t", "i", "s"), List.of(values));
        try (OpenLookup lookup = Lookup.in(table).match("TRUE").open("unused")) {
            Row row = lookup.find("").orElseThrow();
            assertThat(row.columns().stream().<Object>map(row::get)).containsExactlyElementsOf(values);
            assertThat(row.text("t")).isEqualTo("2024-01-02 03:04:00");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {64 << 10, 64 << 20})
    void manyThreadsGetTheRowsOfAModel(long memory) {
        Random random = new Random(memory);
        List<List<Object>> versions = new ArrayList<>();
        Map<String, TreeMap<Integer, String>> model = new HashMap<>();
        for (int i = 0; i < 6000; i++) {
            String key = "key" + random.nextInt(300);
            int since = random.nextInt(1000);
            versions.add(List.of(key.toUpperCase(Locale.ROOT), since, "v" + i));
            model.computeIfAbsent(key, _ -> new TreeMap<>()).putIfAbsent(since, "v" + i);
        }
        Lookup asOf = Lookup.in(Table.rows(List.of("k", "since", "v"), versions))
                .match("k", "at >= since")
                .orderBy("since DESC")
                .ignoreCase();
        try (OpenLookup lookup = asOf.open(Options.defaults().memory(memory).temporaryFolder(folder), "k", "at")) {
            IntStream.range(0, 8)
                    .mapToObj(seed -> CompletableFuture.runAsync(
                            () -> {
                                Random own = new Random(seed);
                                List<String> keys = own.ints(2500, 0, 320)
                                        .mapToObj(n -> "key" + n)
                                        .toList();
                                List<Integer> times =
                                        own.ints(2500, 0, 1000).boxed().toList();
                                List<Row> rows = lookup.probe(keys, times);
                                assertThat(rows).hasSize(keys.size());
                                for (int i = 0; i < keys.size(); i++) {
                                    var expected = model.getOrDefault(keys.get(i), new TreeMap<>())
                                            .floorEntry(times.get(i));
                                    assertThat(rows.get(i).text("v"))
                                            .isEqualTo(expected == null ? null : expected.getValue());
                                }
                            },
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(lookup.figures().lookups().get("reference").probes()).isEqualTo(8 * 2500);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aJobsPinnedCacheServesWithoutItsReference() throws IOException {
        Path reference = Files.writeString(folder.resolve("ref.csv"), "id,city\n1,Oslo\n");
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
        Job job = Job.parse("""
            source: {file: in.csv}
            lookups:
              city: {file: ref.csv, match: id, persist: cities, refresh: manual}
            target: {file: out.csv}
            """, folder);
        Options options = Options.defaults().cacheFolder(folder.resolve("caches"));
        job.run(options);
        Files.delete(reference);
        try (OpenLookup lookup = job.open("city", options)) {
            Thread.currentThread().interrupt();
            assertThat(lookup.find("1").orElseThrow().text("city")).isEqualTo("Oslo");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(lookup.figures().lookups().get("city").cache()).isEqualTo("reused");
        }
    }

    @Test
    void rowsThatCanBeIteratedOnlyOnceAreRefused() {
        Iterator<List<String>> cursor = List.of(List.of("1"), List.of("2")).iterator();
        Iterable<List<String>> once = () -> cursor;
        assertThatThrownBy(() ->
                        Lookup.in(Table.rows(List.of("id"), once)).match("id").open())
                .hasMessageContaining("iterated again");
    }

    @Test
    void filtersAddUp() {
        Table numbers = Table.rows(List.of("id"), List.of(List.of(1), List.of(2), List.of(3)));
        try (OpenLookup lookup = Lookup.in(
                        numbers.filter("id = 3 OR id = 2 -- not the first").filter("id < 3"))
                .match("id")
                .open()) {
            assertThat(lookup.probe(List.of(1, 2, 3))).extracting(Row::isHit).containsExactly(false, true, false);
        }
    }

    @Test
    void aJobsOtherLookupsMayBeDynamic() throws IOException {
        Files.writeString(folder.resolve("ref.csv"), "id,city\n");
        Job job = Job.parse("""
            source: {file: in.csv}
            lookups:
              city: {file: ref.csv, match: id}
              seen: {file: ref.csv, match: id, dynamic: {set: city}}
            """, folder);
        try (OpenLookup lookup = job.open("city", Options.defaults())) {
            assertThat(lookup.find("1")).isEmpty();
            assertThat(lookup.figures().warnings()).anyMatch(warning -> warning.contains("is empty"));
        }
    }

    @ParameterizedTest
    @MethodSource("databases")
    void aDataSourceGetsItsConnectionsBack(DatabaseKind kind) throws SQLException {
        try (Database database = new Database(kind, folder)) {
            database.execute(
                    "CREATE TABLE items (id INTEGER PRIMARY KEY, price DECIMAL(5, 2), sold DATE); INSERT INTO items VALUES (1, 2.25, '2024-01-31')");
            CountingSource source = new CountingSource(database.url());
            Lookup items = Lookup.in(Table.table(source.source(), "items")).match("id");
            try (OpenLookup cached = items.open()) {
                assertThat(source.open()).isZero();
                assertThat(cached.find(1).orElseThrow()).hasToString("{price=2.25, sold=2024-01-31}");
            }
            try (OpenLookup sparse = items.with("strategy", "sparse").open()) {
                for (int id = 20; id > 0; id--) {
                    assertThat(sparse.find(id).isPresent()).isEqualTo(id == 1);
                }
                assertThat(sparse.find(1).orElseThrow()).hasToString("{price=2.25, sold=2024-01-31}");
            }
            try (OpenLookup reload = items.with("strategy", "reload").open()) {
                assertThat(reload.find(2)).isEmpty();
                database.execute("INSERT INTO items VALUES (2, 3, NULL)");
                assertThat(reload.find(2)).isPresent();
            }
            assertThat(source.open()).isZero();
        }
    }
}
