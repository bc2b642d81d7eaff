package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.Job;
import io.keyhit.JobRun;
import io.keyhit.Options;
import io.keyhit.cli.faults.FaultySource.Failure;
import io.keyhit.cli.faults.Operations.Operation;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal.Outcome;
import io.keyhit.error.KeyhitException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each JDBC call fails in turn. The jobs run through the library, which takes a data source. */
class DatabaseFaultsTest {
    private static final int CANCEL_MILLIS = 50;
    private static final int CALLS_OF_COMMITS = 20;

    private enum Fault {
        REFUSED(Failure.REFUSED),
        LOST(Failure.LOST),
        UNANSWERED(Failure.UNANSWERED),
        /** From one call on, all fail, on every connection. */
        SERVER_GONE(Failure.LOST),
        OUT_OF_MEMORY(Failure.REFUSED),
        /** Another thread cancels the run, as a signal does. */
        CANCELLED(Failure.REFUSED);

        private final Failure failure;

        Fault(Failure failure) {
            this.failure = failure;
        }
    }

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> allIsOldOrNewAndAsTold() {
        if (!Sweep.THOROUGH) {
            return List.of(test(Scenario.TABLES, DatabaseKind.H2, Fault.LOST));
        }
        List<DynamicTest> tests = new ArrayList<>();
        for (DatabaseKind kind : DatabaseKind.inUse()) {
            for (Scenario scenario : List.of(Scenario.TABLES, Scenario.TABLE_WRITE_BACK, Scenario.PUSHDOWN)) {
                for (Fault fault : Fault.values()) {
                    // SQLite is part of the process, so there is no connection to lose.
                    if (kind != DatabaseKind.SQLITE || (fault != Fault.LOST && fault != Fault.UNANSWERED)) {
                        tests.add(test(scenario, kind, fault));
                    }
                }
            }
        }
        return List.copyOf(tests);
    }

    private DynamicTest test(Scenario scenario, DatabaseKind kind, Fault fault) {
        return dynamicTest(scenario + " on " + kind + ", " + fault, () -> {
            try (Site site = new Site(scenario, kind, folder)) {
                Operations undisturbed = new Operations(operation -> false);
                assertThat(run(site, undisturbed, fault, new CompletableFuture<>())
                                .err())
                        .isEmpty();
                assertThat(site.state()).isEqualTo(site.after());
                site.restore();
                Sweep.over(chosen(undisturbed.all(), kind, fault), site, operation -> trial(site, fault, operation));
            }
        });
    }

    private static List<Operation> chosen(List<Operation> all, DatabaseKind kind, Fault fault) {
        if (Sweep.THOROUGH && fault == (kind == DatabaseKind.SQLITE ? Fault.REFUSED : Fault.LOST)) {
            return all;
        }
        Stream<Operation> before = Sweep.oneOfEachKind(all).stream()
                .filter(operation -> fault != Fault.OUT_OF_MEMORY)
                .filter(operation ->
                        !kind.isServer() || operation.name().matches("execute.*|rollback|setSavepoint|getConnection"));
        // From the first commit on, each call may be the one that leaves the run half done.
        Stream<Operation> after = all.stream()
                .dropWhile(operation -> !operation.name().equals("commit"))
                .limit(CALLS_OF_COMMITS);
        return Stream.concat(before, after).distinct().toList();
    }

    private static Outcome trial(Site site, Fault fault, Operation chosen) throws Exception {
        CompletableFuture<JobRun> started = new CompletableFuture<>();
        Operations operations = new Operations(
                switch (fault) {
                    case REFUSED, LOST, UNANSWERED -> chosen::equals;
                    case SERVER_GONE -> Sweep.from(chosen);
                    case OUT_OF_MEMORY -> Sweep.outOfMemoryAt(chosen);
                    case CANCELLED -> cancelling(chosen, started);
                });
        Outcome outcome = run(site, operations, fault, started);
        return Sweep.checked(outcome, () -> {
            Aftermath aftermath = new Aftermath(site).isAsTold(outcome);
            assertThat(outcome.exitCode()).isIn(0, 3, 4);
            assertThat(operations.leftOpen()).as("left open").isEmpty();
            if (fault != Fault.SERVER_GONE) {
                aftermath.isTidy(outcome);
            }
            aftermath.troublesNoLaterRun();
        });
    }

    /** The call waits for the cancelling, but not for long, since that may be waiting for the call. */
    private static Predicate<Operation> cancelling(Operation chosen, CompletableFuture<JobRun> started) {
        return operation -> {
            if (operation.equals(chosen)) {
                CompletableFuture.runAsync(started.join()::cancel, task -> new Thread(task).start())
                        .completeOnTimeout(null, CANCEL_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            }
            return false;
        };
    }

    private static Outcome run(Site site, Operations operations, Fault fault, CompletableFuture<JobRun> started) {
        Job job = Job.load(site.folder().resolve("job.yaml"));
        for (Map.Entry<String, Tables> database : site.databases().entrySet()) {
            job = job.connection(
                    database.getKey(),
                    new FaultySource(database.getValue().url(), operations, fault.failure).dataSource());
        }
        Options options = Options.defaults()
                .threads(2)
                .cacheFolder(site.folder().resolve("caches"))
                .temporaryFolder(site.folder().resolve("tmp"));
        try (JobRun run = job.start(options)) {
            started.complete(run);
            run.await();
            return new Outcome(0, "", "");
        } catch (KeyhitException e) {
            int exitCode = switch (e.owner()) {
                case DATA -> 1;
                case JOB -> 2;
                case MACHINE -> 3;
                case PARTLY_PUBLISHED -> 4;
            };
            return new Outcome(exitCode, "", e.getMessage());
        } catch (CancellationException | OutOfMemoryError e) {
            return new Outcome(3, "", e.toString());
        } catch (RuntimeException e) {
            throw new AssertionError(e + " in " + List.of(e.getStackTrace()), e);
        }
    }
}
