package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A signal ends a process whose database never answers, and has a shutdown hook that never ends. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
public class StuckRunTest {
    private static final int HEAP_MEBIBYTES = 64;
    private static final int POLL_NANOS = 10_000_000;

    @TempDir
    Path folder;

    /** H2 calls it, in the process under test. */
    public static boolean hang() throws IOException {
        Runnable forEver = () -> new Semaphore(0).acquireUninterruptibly();
        Runtime.getRuntime().addShutdownHook(new Thread(forEver));
        Files.createFile(Path.of("stuck"));
        forEver.run();
        return true;
    }

    @BeforeEach
    void makeDatabase() throws Exception {
        try (Connection database = DriverManager.getConnection("jdbc:h2:" + folder.resolve("shop"));
                Statement statement = database.createStatement()) {
            statement.execute("CREATE ALIAS hang FOR '" + getClass().getName() + ".hang'");
            statement.execute("CREATE TABLE items (id INTEGER CHECK (hang()))");
        }
        Files.writeString(folder.resolve("in.csv"), "id\n1\n");
    }

    private Outcome signalled(String command, String job) throws Exception {
        Files.writeString(folder.resolve("job.yaml"), "connections: {db: {url: 'jdbc:h2:./shop'}}\n" + job);
        try (Child child = new Child(folder, folder, HEAP_MEBIBYTES, command)) {
            while (child.isAlive() && !Files.exists(folder.resolve("stuck"))) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            child.signal("TERM");
            return child.await();
        }
    }

    @Test
    void aRunThatCannotRollBackSaysSo() throws Exception {
        Outcome outcome = signalled("run job.yaml --stats stats.json", """
                source: {file: in.csv}
                targets: [{connection: db, table: items}, {file: out.csv}]
                """);
        assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(143);
        assertThat(outcome.err()).startsWith("error: a signal stopped the run, and nothing changed.");
        assertThat(folder.resolve("stats.json")).content().contains("\"exit\" : 143");
        assertThat(folder).isDirectoryNotContaining("glob:**{out.csv,.keyhit-*}");
    }

    @Test
    void aCommandThatRunsNoJobEndsToo() throws Exception {
        Outcome outcome = signalled("profile job.yaml", "source: {connection: db, query: SELECT hang() AS never}\n");
        assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(143);
    }
}
