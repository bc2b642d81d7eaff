package io.keyhit.cli.caches;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Figures;
import io.keyhit.cli.support.Program;
import io.keyhit.cli.support.Terminal;
import io.keyhit.storage.ProcessLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Caches among processes that compete or are killed. */
@Timeout(120)
class CacheProcessTest {
    private final List<Process> processes = new ArrayList<>();
    private Workplace place;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        place = new Workplace(folder);
        place.write("in.csv", "code\nA\nB\n");
        place.write("ref.csv", "code,sk\nA,1\n");
    }

    @AfterEach
    void stopAll() {
        processes.forEach(Process::destroyForcibly);
    }

    private Process start(String command) throws IOException {
        processes.add(Program.start(place.folder(), "", List.of(), Terminal.words(command)));
        return processes.get(processes.size() - 1);
    }

    /** Holds the lock of the cache p, as a run that builds it does. */
    private ProcessLock lock() throws IOException {
        return ProcessLock.take(Files.createDirectories(place.caches()).resolve("p.cache-lock"), Duration.ZERO);
    }

    private static void awaitWaiting(Process process) throws IOException {
        assertThat(process.errorReader(UTF_8).readLine()).contains("waiting for another run");
    }

    @Test
    void runsThatStartTogetherBuildOnce() throws Exception {
        List<Path> folders = new ArrayList<>();
        try (ProcessLock held = lock()) {
            assertThat(held).isNotNull();
            for (int i = 0; i < 3; i++) {
                folders.add(Files.createDirectory(place.folder().resolve("run" + i)));
                start("lookup in.csv ref.csv --on code --persist p --stats run" + i + "/" + Figures.FILE);
            }
            for (Process process : processes) {
                awaitWaiting(process);
            }
        }
        List<String> states = new ArrayList<>();
        for (Process process : processes) {
            assertThat(process.getInputStream()).hasContent("code,sk\nA,1\nB,\n");
            assertThat(process.waitFor()).isZero();
            states.add(Figures.read(folders.get(states.size())).get("lookups.ref.cache"));
        }
        assertThat(states).containsExactlyInAnyOrder("built", "reused", "reused");
    }

    @Test
    void aKilledBuildLeavesTheOldCacheAndNothingForGood() throws Exception {
        place.run("lookup in.csv ref.csv --on code --persist p");
        Process build = start("lookup in.csv - --on code --persist p --refresh 7d --threads 2");
        build.getOutputStream().write(("code,sk\n" + "A,2\n".repeat(500_000)).getBytes(UTF_8));
        build.getOutputStream().flush();
        build.toHandle().destroyForcibly();
        build.waitFor();
        assertThat(place.files()).contains("p.cache-next");

        assertThat(place.run("lookup in.csv ref.csv --on code --persist p --refresh manual"))
                .contains("A,1");
        assertThat(place.files()).containsExactlyInAnyOrder("in.csv", "ref.csv", "p.cache");
    }

    @Test
    void cacheAndTableAgreeAfterAKillJustBeforeTheCommit(@TempDir Path elsewhere) throws Exception {
        List<DatabaseKind> kinds = new ArrayList<>(DatabaseKind.inUse());
        // An H2 database in memory belongs to one process.
        kinds.remove(DatabaseKind.H2);
        for (DatabaseKind kind : kinds) {
            try (var database = new Database(kind, elsewhere)) {
                killBeforeTheCommit(database);
            }
        }
        assertThat(new Workplace(elsewhere).files()).allMatch(name -> name.endsWith(".db"));
    }

    private void killBeforeTheCommit(Database database) throws Exception {
        database.execute("CREATE TABLE dim (sk INTEGER, code VARCHAR(9)); INSERT INTO dim VALUES (1, 'A')");
        place.write("job.yaml", """
                connections: {db: {url: "%s"}}
                source: {file: in.csv}
                lookups:
                  dim: {connection: db, table: dim, match: code, persist: p, refresh: manual, dynamic: {sequence: sk, write_back: true}}
                target: {columns: [sk, NewLookupRow]}
                """.formatted(database.url()));
        place.run("cache build job.yaml");
        try (ProcessLock held = lock()) {
            assertThat(held).isNotNull();
            Process run = start("run job.yaml");
            assertThat(run.errorReader(UTF_8).readLine()).contains("is pinned");
            awaitWaiting(run);
            run.destroyForcibly().waitFor();
        }
        assertThat(database.select("SELECT * FROM dim")).containsExactly("1,A");
        assertThat(place.run("run job.yaml")).isEqualTo("sk,NewLookupRow\n1,0\n2,1\n");
        assertThat(place.run("run job.yaml")).isEqualTo("sk,NewLookupRow\n1,0\n2,0\n");
        assertThat(database.select("SELECT * FROM dim ORDER BY sk")).containsExactly("1,A", "2,B");
    }
}
