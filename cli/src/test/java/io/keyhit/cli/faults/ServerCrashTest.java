package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.faults.Operations.Operation;
import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The servers of {@code scripts/with-databases} are killed in the middle of a run, and recover. */
@EnabledIfSystemProperty(named = "keyhit.thorough", matches = "true")
@EnabledIfEnvironmentVariable(named = "KEYHIT_DATABASES_PID", matches = "\\d+")
class ServerCrashTest {
    private static final int POLL_MILLIS = 100;
    private static final int MOST_POLLS = 1200;

    private static final String LOAD = """
            source: {file: ../many.csv}
            targets:
              - {connection: db, table: facts, mode: replace, columns: [id, code]}
              - {file: out.csv}
            """;

    /** Its result is far more than the network holds on its way. */
    private static final String READ = """
            source:
              connection: db
              query: |-
                WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 900)
                SELECT a.n, REPEAT('x', 100) AS note FROM up a, up b
            target: {file: out.csv}
            """;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> nothingChanges() {
        return DatabaseKind.inUse().stream()
                .filter(DatabaseKind::isServer)
                .flatMap(kind -> Stream.of(
                        dynamicTest("in mid-load on " + kind, () -> crashDuring(LOAD, kind)),
                        dynamicTest("in mid-result on " + kind, () -> crashDuring(READ, kind))));
    }

    private void crashDuring(String job, DatabaseKind kind) throws Exception {
        try (Site site = new Site(Scenario.PUSHDOWN, kind, folder)) {
            Tables tables = site.databases().get("db");
            Files.writeString(folder.resolve("many.csv"), Site.rows(200_000));
            Files.writeString(site.folder().resolve("crash.yaml"), site.connections() + job);
            State before = site.state();
            Operations operations = new Operations(crashingAtAWrite(tables));

            Outcome outcome = new Terminal(new FaultyFiles(operations, "").wrap(site.folder()))
                    .run(Terminal.words("run crash.yaml --threads 2 --temp-dir tmp"));

            assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(3);
            assertThat(outcome.err()).startsWith("error: connection db: ");
            assertThat(site.state()).isEqualTo(before);
            assertThat(operations.leftOpen()).isEmpty();
        }
    }

    private static Predicate<Operation> crashingAtAWrite(Tables tables) {
        return operation -> {
            if (operation.name().equals("write") && operation.turn() == 10) {
                try {
                    crash(tables);
                } catch (IOException | SQLException | InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
            return false;
        };
    }

    /** Returns once both servers are back, for the tests that follow. */
    private static void crash(Tables tables) throws IOException, SQLException, InterruptedException {
        Child.signal("USR1", Long.parseLong(System.getenv("KEYHIT_DATABASES_PID")));
        for (int polls = 0;
                tables.isConnected() || !answers("KEYHIT_POSTGRESQL") || !answers("KEYHIT_MARIADB");
                polls++) {
            assertThat(polls).as("the servers stop and come back").isLessThan(MOST_POLLS);
            Thread.sleep(POLL_MILLIS);
        }
        tables.reconnect();
    }

    private static boolean answers(String variable) {
        try {
            Database.connect(System.getenv(variable)).close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}
