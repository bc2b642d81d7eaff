package io.keyhit.cli.caches;

import static io.keyhit.cli.caches.Workplace.succeeded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What one run sees of another that starts while it is under way. */
@Timeout(120)
class RunsAtOnceTest {
    private static final String JOB = """
            connections: {db: {url: "%s"}}
            source: {file: "%s", filter: code != 'filler'}
            lookups:
              dim: {%s, match: code, return: sk}
            target: {columns: [code, sk]}
            """;
    private static final String LOAD = """
            connections: {db: {url: "%s"}}
            source: {file: "%s", filter: code != 'filler'}
            target: {connection: db, table: %s, mode: %s}
            """;
    private static final String WRITES_BACK = ", persist: dim, refresh: 7d, dynamic: {sequence: sk, write_back: true}";
    private static final String UNUSED_URL = "jdbc:h2:mem:";

    /** More than the program reads ahead, so the first row has been looked up when the last of these is read. */
    private static final String FILLER = "filler\n".repeat(200_000);

    private Workplace place;

    /** A run that has looked up A, and waits before it reads C. */
    private final class Paused {
        private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
        private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
        private final CompletableFuture<Outcome> outcome;

        Paused(String command) {
            var terminal = new Terminal(place.folder());
            InputStream first = new ByteArrayInputStream(("code\nA\n" + FILLER).getBytes(UTF_8)) {
                @Override
                public void close() {
                    reached.complete(true);
                    resumed.join();
                }
            };
            terminal.setInput(() -> new SequenceInputStream(first, new ByteArrayInputStream("C\n".getBytes(UTF_8))));
            outcome = start(terminal, command + " --threads 2 --chunk-size 4096");
            CompletableFuture.anyOf(reached, outcome).join();
        }

        String resume() {
            resumed.complete(true);
            return succeeded(outcome.join()).out();
        }
    }

    private static CompletableFuture<Outcome> start(Terminal terminal, String command) {
        return CompletableFuture.supplyAsync(
                () -> terminal.run(Terminal.words(command)), task -> new Thread(task).start());
    }

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        place = new Workplace(folder);
        place.write("in.csv", "code\nB\nC\n");
    }

    @Test
    void aReaderKeepsItsCacheThroughARebuildAndADrop() throws IOException {
        place.write("dim.csv", "sk,code\n1,A\n" + "0,between\n".repeat(5000) + "2,C\n");
        place.write("job.yaml", JOB.formatted(UNUSED_URL, "-", "file: dim.csv, persist: dim"));
        place.write("other.yaml", JOB.formatted(UNUSED_URL, "in.csv", "file: dim.csv, persist: dim"));
        place.run("cache build other.yaml");
        var reader = new Paused("run job.yaml --segment-size 1");
        place.write("dim.csv", "sk,code\n9,C\n");
        assertThat(place.run("run other.yaml")).isEqualTo("code,sk\nB,\nC,9\n");
        place.run("cache drop dim");
        assertThat(reader.resume()).isEqualTo("code,sk\nA,1\nC,2\n");
    }

    @Test
    void aSecondWriteBackToAFileStartsFromTheFirsts() throws Exception {
        place.write("dim.csv", "sk,code\n");
        Files.createSymbolicLink(place.folder().resolve("link.csv"), Path.of("dim.csv"));
        writeBackTwice(UNUSED_URL, "file: dim.csv", "file: link.csv");
        assertThat(place.folder().resolve("dim.csv")).hasContent("sk,code\n1,A\n2,C\n3,B\n");
    }

    @ParameterizedTest
    @MethodSource("io.keyhit.cli.support.DatabaseKind#inUse")
    void aSecondWriteBackToATableStartsFromTheFirsts(DatabaseKind kind) throws Exception {
        try (var database = new Database(kind, place.folder())) {
            database.execute("CREATE TABLE dim (sk INTEGER, code VARCHAR(9))");
            String otherSpelling = kind == DatabaseKind.MARIADB ? "dim" : "DIM";
            writeBackTwice(database.url(), "connection: db, table: dim", "connection: db, table: " + otherSpelling);
            assertThat(database.select("SELECT * FROM dim ORDER BY sk")).containsExactly("1,A", "2,C", "3,B");
        }
    }

    @ParameterizedTest
    @MethodSource("io.keyhit.cli.support.DatabaseKind#inUse")
    void aTargetThatDeletesOrLooksForKeysWaitsForAnotherAndSaysSo(DatabaseKind kind) throws Exception {
        try (var database = new Database(kind, place.folder())) {
            database.execute("CREATE TABLE t (code VARCHAR(9))");
            String qualified = kind == DatabaseKind.POSTGRESQL ? "public.T" : "t";
            for (String mode : List.of("replace", "upsert, keys: code")) {
                database.execute("DELETE FROM t");
                place.write("job.yaml", LOAD.formatted(database.url(), "-", "t", mode));
                place.write("other.yaml", LOAD.formatted(database.url(), "in.csv", qualified, mode));

                var first = new Paused("run job.yaml");
                Future<Outcome> second = start(new Terminal(place.folder()), "run other.yaml");
                assertThatThrownBy(() -> second.get(1000, MILLISECONDS)).isInstanceOf(TimeoutException.class);
                first.resume();

                assertThat(succeeded(second.get()).err())
                        .contains("waiting for another run, which has the lock on table");
                assertThat(database.select("SELECT * FROM t WHERE code > 'A' ORDER BY code"))
                        .containsExactly("B", "C");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("databasesThatWait")
    void aRunThatWaitsForAnotherUsersLockSaysSo(DatabaseKind kind) throws Exception {
        try (var database = new Database(kind, place.folder())) {
            database.execute("CREATE TABLE t (code VARCHAR(9)); INSERT INTO t VALUES ('A')");
            place.write("job.yaml", LOAD.formatted(database.url(), "in.csv", "t", "replace"));
            database.execute("BEGIN; UPDATE t SET code = 'Z'");
            var terminal = new Terminal(place.folder());
            Future<Outcome> run = start(terminal, "run job.yaml");

            while (!terminal.errorsSoFar().contains("waiting for a lock that another user of connection db holds")) {
                assertThatThrownBy(() -> run.get(100, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            }
            database.execute("COMMIT");

            succeeded(run.get());
            assertThat(database.select("SELECT * FROM t ORDER BY code")).containsExactly("B", "C");
        }
    }

    @Test
    void aRunThatLosesItsLockPublishesNothing() throws Exception {
        assumeTrue(DatabaseKind.inUse().contains(DatabaseKind.POSTGRESQL), "PostgreSQL is not in use");
        try (var database = new Database(DatabaseKind.POSTGRESQL, place.folder())) {
            database.execute("CREATE TABLE t (code VARCHAR(9))");
            place.write("job.yaml", LOAD.formatted(database.url(), "-", "t", "upsert, keys: code"));
            var run = new Paused("run job.yaml");
            String holder =
                    " FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE locktype = 'advisory' AND datname = current_database()";

            // A snapshot would keep VACUUM from its work for the whole run.
            assertThat(database.select("SELECT backend_xmin" + holder)).containsExactly("NULL");
            database.select("SELECT pg_terminate_backend(pid, 10000)" + holder);

            assertThatThrownBy(run::resume).hasMessageContaining("has lost its lock");
            assertThat(database.select("SELECT * FROM t")).isEmpty();
        }
    }

    /** H2 gives up after two seconds. */
    static Stream<DatabaseKind> databasesThatWait() {
        return DatabaseKind.inUse().stream().filter(kind -> kind != DatabaseKind.H2);
    }

    @Test
    void theLockOfADatabaseThatHasNoneIsTheSameUnderAnyTempDirAndOptions() throws Exception {
        try (var database = new Database(DatabaseKind.H2, place.folder())) {
            database.execute("CREATE TABLE dim (sk INTEGER, code VARCHAR(9))");
            String reference = "connection: db, table: dim, dynamic: {sequence: sk, write_back: true}";
            place.write("job.yaml", JOB.formatted(database.url(), "-", reference));
            place.write("other.yaml", JOB.formatted(database.url() + ";LOCK_TIMEOUT=900", "in.csv", reference));
            Files.createDirectory(place.folder().resolve("elsewhere"));
            var first = new Paused("run job.yaml --temp-dir elsewhere");
            Future<Outcome> second = start(new Terminal(place.folder()), "run other.yaml");
            assertThatThrownBy(() -> second.get(300, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            first.resume();
            succeeded(second.get());
            assertThat(database.select("SELECT * FROM dim ORDER BY sk")).containsExactly("1,A", "2,C", "3,B");
        }
    }

    @Test
    void aFileThatChangesWhileATableIsLoadedIsNotOverwritten() throws Exception {
        try (var database = new Database(DatabaseKind.H2, place.folder())) {
            place.write("dim.csv", "sk,code\n");
            database.execute(
                    "CREATE TABLE seen (code VARCHAR(9), sk INTEGER, edit BIGINT DEFAULT FILE_WRITE('edited', '%s'))"
                            .formatted(place.folder().resolve("dim.csv")));
            place.write(
                    "job.yaml",
                    JOB.formatted(database.url(), "in.csv", "file: dim.csv" + WRITES_BACK)
                            .replace("target: {", "target: {connection: db, table: seen, mode: upsert, keys: code, "));
            assertThat(place.attempt("run job.yaml").err()).contains("dim.csv changed");
            assertThat(place.folder().resolve("dim.csv")).hasContent("edited");
            assertThat(database.select("SELECT * FROM seen")).isEmpty();
        }
    }

    private void writeBackTwice(String url, String reference, String sameReference) throws Exception {
        place.write("job.yaml", JOB.formatted(url, "-", reference + WRITES_BACK));
        place.write("other.yaml", JOB.formatted(url, "in.csv", sameReference + WRITES_BACK));
        var first = new Paused("run job.yaml");
        Future<Outcome> second = start(new Terminal(place.folder()), "run other.yaml");
        assertThatThrownBy(() -> second.get(300, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(first.resume()).isEqualTo("code,sk\nA,1\nC,2\n");
        assertThat(succeeded(second.get()).out()).isEqualTo("code,sk\nB,3\nC,2\n");
        assertThat(place.files()).noneMatch(name -> name.contains("lock"));
    }

    @Test
    void aFileThatSomeoneElseHasChangedIsNotOverwritten() throws IOException {
        place.write("dim.csv", "sk,code\n");
        place.write("job.yaml", JOB.formatted(UNUSED_URL, "-", "file: dim.csv" + WRITES_BACK));
        var run = new Paused("run job.yaml");
        place.write("dim.csv", "sk,code\n1,edited\n");
        assertThatThrownBy(run::resume).hasMessageContaining("dim.csv changed");
        assertThat(place.folder().resolve("dim.csv")).hasContent("sk,code\n1,edited\n");
    }

    @Test
    void rebuildsOfTwoPinnedCachesDoNotWaitForEachOther() throws Exception {
        place.write("dim.csv", "code\n" + FILLER);
        String job = """
                source: {file: in.csv}
                lookups:
                  a: {file: dim.csv, match: code, found: in_a, persist: %s, refresh: manual}
                  b: {file: dim.csv, match: code, found: in_b, persist: %s, refresh: manual}
                """;
        place.write("job.yaml", job.formatted("x", "y"));
        place.write("other.yaml", job.formatted("y", "x"));
        Future<Outcome> first = start(new Terminal(place.folder()), "cache build job.yaml --threads 1");
        place.run("cache build other.yaml --threads 1");
        succeeded(first.get());
    }
}
