package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process gets a signal. The moment is left to chance, and what is asserted holds at any. */
@EnabledOnOs(OS.LINUX)
class SignalsTest {
    private static final Map<String, Integer> EXIT_CODES = Map.of("HUP", 129, "INT", 130, "TERM", 143, "KILL", 137);
    private static final int HEAP_MEBIBYTES = 64;
    private static final int POLL_NANOS = 100_000;

    /** What the signal's delay counts from. */
    private enum Moment {
        START,
        FIRST_UNFINISHED_FILE,
        FIRST_CHANGE
    }

    @TempDir
    Path folder;

    private Child start(Site site, String command) throws IOException {
        // A shell has the commands that it runs in the background ignore SIGINT, and their children too.
        return new Child(site.folder(), folder, HEAP_MEBIBYTES, command, "env", "--default-signal=INT,HUP");
    }

    /** Starts a run that has loaded a table and begun to write, and that waits for more of its source. */
    private Child startWaiting(Site site) throws IOException {
        Files.writeString(site.folder().resolve("tmp/piped.job"), site.connections() + """
                source: {file: "-"}
                lookups:
                  dim: {connection: db, table: dim, match: code, persist: dim, refresh: 7d, dynamic: {write_back: true}, return: sk}
                targets:
                  - {connection: db, table: facts, columns: [id, code]}
                  - {file: ../out.csv}
                """);
        Child child = start(
                site,
                "run tmp/piped.job --threads 2 --cache-dir " + folder.resolve("caches") + " --stats "
                        + folder.resolve("stats.json"));
        child.feed(Site.rows(100_000));
        assertThat(hasUnfinishedFile(site)).isTrue();
        Files.delete(site.folder().resolve("tmp/piped.job"));
        return child;
    }

    @ParameterizedTest
    @ValueSource(strings = {"HUP", "INT", "TERM"})
    @Timeout(120)
    void aRunThatWaitsForItsSourceSaysSoAndLeavesNothing(String signal) throws Exception {
        try (Site site = new Site(Scenario.PUSHDOWN, DatabaseKind.SQLITE, folder);
                Child child = startWaiting(site)) {
            child.signal(signal);
            assertThat(child.await())
                    .isEqualTo(new Outcome(
                            EXIT_CODES.get(signal), "", "error: a signal stopped the run, and nothing changed.\n"));
            assertThat(site.state()).isEqualTo(site.before());
            assertThat(folder).isDirectoryNotContaining("glob:**.lock");
            assertThat(folder.resolve("stats.json"))
                    .content()
                    .containsPattern("\"rows_read\" : [1-9]")
                    .contains(
                            "\"rows_written\" : 0,",
                            "\"status\" : \"failed\"",
                            "\"exit\" : " + EXIT_CODES.get(signal),
                            "\"error\" : \"a signal stopped");
        }
    }

    @Test
    @Timeout(120)
    void aKilledRunLeavesNothingInTheTemporaryFolder() throws Exception {
        try (Site site = new Site(Scenario.PUSHDOWN, DatabaseKind.SQLITE, folder);
                Child child = startWaiting(site)) {
            child.signal("KILL");
            child.await();
            assertThat(child.temporaryFolder()).isEmptyDirectory();
            new Aftermath(site).hasNotChanged();
        }
    }

    @TestFactory
    List<DynamicTest> atRandomMoments() {
        if (!Sweep.THOROUGH) {
            return List.of(test(Scenario.FILE_WRITE_BACK, DatabaseKind.SQLITE, List.of("KILL")));
        }
        List<String> signals = List.of("KILL", "KILL", "TERM", "INT");
        List<DynamicTest> tests = new ArrayList<>();
        for (Scenario scenario : List.of(Scenario.SPILLS, Scenario.RECACHE, Scenario.FILE_WRITE_BACK)) {
            tests.add(test(scenario, DatabaseKind.SQLITE, signals));
        }
        for (DatabaseKind kind : DatabaseKind.inUse()) {
            // An H2 database in memory belongs to one process.
            if (kind != DatabaseKind.H2) {
                tests.add(test(Scenario.TABLES, kind, signals));
                tests.add(test(Scenario.TABLE_WRITE_BACK, kind, signals));
            }
        }
        return List.copyOf(tests);
    }

    private DynamicTest test(Scenario scenario, DatabaseKind kind, List<String> signals) {
        return dynamicTest(scenario + (scenario.connections().isEmpty() ? "" : " on " + kind), () -> {
            try (Site site = new Site(scenario, kind, folder)) {
                Random random = new Random(scenario.name().hashCode());
                long[] nanosLeft = rehearse(site);
                for (String signal : signals) {
                    interrupt(site, signal, Moment.START, random.nextLong(nanosLeft[0]));
                    interrupt(site, signal, Moment.FIRST_UNFINISHED_FILE, random.nextLong(nanosLeft[1]));
                    interrupt(site, signal, Moment.FIRST_CHANGE, 0);
                }
            }
        });
    }

    /** How long an undisturbed run goes on after its start, and after it has begun to write. */
    private long[] rehearse(Site site) throws Exception {
        long start = System.nanoTime();
        try (Child child = start(site, site.scenario().command())) {
            await(() -> hasUnfinishedFile(site), child);
            long writing = System.nanoTime();
            assertThat(child.await().exitCode()).isZero();
            long end = System.nanoTime();
            site.restore();
            return new long[] {end - start, end - writing};
        }
    }

    private void interrupt(Site site, String signal, Moment moment, long delayNanos) throws Exception {
        try (Child child = start(site, site.scenario().command())) {
            await(
                    switch (moment) {
                        case START -> () -> true;
                        case FIRST_UNFINISHED_FILE -> () -> hasUnfinishedFile(site);
                        case FIRST_CHANGE -> firstChange(site);
                    },
                    child);
            LockSupport.parkNanos(delayNanos);
            child.signal(signal);
            Outcome outcome = child.await();
            Sweep.checked(outcome, () -> check(site, signal, outcome));
        }
        site.restore();
    }

    private static void check(Site site, String signal, Outcome outcome) throws Exception {
        Aftermath aftermath = new Aftermath(site).isWhole();
        if (outcome.exitCode() == 0 || outcome.err().contains("error:")) {
            aftermath.isAsTold(outcome);
        }
        if (!signal.equals("KILL")) {
            assertThat(aftermath.isTidy(outcome).isUnchanged() || aftermath.isComplete())
                    .as("all or nothing")
                    .isTrue();
        }
        // Java itself exits with 1 if the signal comes while it starts.
        if (!outcome.err().contains("Error occurred during initialization")) {
            assertThat(outcome.exitCode()).isIn(0, EXIT_CODES.get(signal));
        }
        aftermath.troublesNoLaterRun();
    }

    private static void await(BooleanSupplier condition, Child child) {
        while (child.isAlive() && !condition.getAsBoolean()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private static boolean hasUnfinishedFile(Site site) {
        return Stream.of(site.folder().toFile().list()).anyMatch(name -> name.startsWith(".keyhit-"));
    }

    /** Whether a file is replaced, or a cache removed for a commit. */
    private static BooleanSupplier firstChange(Site site) {
        Path cache = site.folder().resolve("caches/dim.cache");
        Path target = site.folder().resolve("out.csv");
        boolean hadCache = Files.exists(cache);
        long size = target.toFile().length();
        return () -> target.toFile().length() != size || (hadCache && !Files.exists(cache));
    }
}
