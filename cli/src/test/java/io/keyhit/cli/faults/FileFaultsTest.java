package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.faults.Operations.Operation;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Terminal.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each operation on a file fails in turn. */
class FileFaultsTest {
    private static final Set<String> NEED_SPACE = Set.of("create", "mkdir", "write", "sync");

    private enum Fault {
        /** One operation fails. */
        GLITCH,
        /** From one on, those fail that need space. */
        FULL_DISK,
        /** From one on, all fail, which leaves the files as a killed process would. */
        DISK_GONE,
        OUT_OF_MEMORY;

        Predicate<Operation> at(Operation chosen) {
            return switch (this) {
                case GLITCH -> chosen::equals;
                case FULL_DISK -> Sweep.from(chosen).and(operation -> NEED_SPACE.contains(operation.name()));
                case DISK_GONE -> Sweep.from(chosen);
                case OUT_OF_MEMORY -> Sweep.outOfMemoryAt(chosen);
            };
        }

        String reason() {
            return this == FULL_DISK ? "No space left on device" : "Input/output error";
        }
    }

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> allIsOldOrNewAndAsTold() {
        List<Scenario> scenarios = Sweep.THOROUGH
                ? Stream.of(Scenario.values())
                        .filter(scenario -> scenario != Scenario.PUSHDOWN)
                        .toList()
                : List.of(Scenario.FILES, Scenario.RECACHE, Scenario.FILE_WRITE_BACK);
        List<Fault> faults = Sweep.THOROUGH ? List.of(Fault.values()) : List.of(Fault.GLITCH);
        return scenarios.stream()
                .flatMap(scenario -> faults.stream()
                        .map(fault -> dynamicTest(scenario + ", " + fault, () -> sweep(scenario, fault))));
    }

    private void sweep(Scenario scenario, Fault fault) throws Exception {
        try (Site site = new Site(scenario, DatabaseKind.SQLITE, folder)) {
            List<Operation> all = undisturbed(site).stream()
                    .dropWhile(operation ->
                            fault == Fault.OUT_OF_MEMORY && !operation.name().equals("write"))
                    .filter(operation -> fault != Fault.FULL_DISK || NEED_SPACE.contains(operation.name()))
                    .toList();
            Sweep.over(
                    Sweep.THOROUGH && fault == Fault.GLITCH ? all : Sweep.oneOfEachKind(all),
                    site,
                    chosen -> trial(site, fault, chosen));
        }
    }

    private static List<Operation> undisturbed(Site site) throws Exception {
        Operations operations = new Operations(operation -> false);
        assertThat(site.run(operations, "").exitCode()).isZero();
        assertThat(site.state()).isEqualTo(site.after());
        site.restore();
        return operations.all();
    }

    private static Outcome trial(Site site, Fault fault, Operation chosen) throws Exception {
        Operations operations = new Operations(fault.at(chosen));
        Outcome outcome = site.run(operations, fault.reason());
        return Sweep.checked(outcome, () -> {
            Aftermath aftermath = new Aftermath(site).isAsTold(outcome);
            if (fault != Fault.OUT_OF_MEMORY) {
                assertThat(operations.leftOpen()).as("left open").isEmpty();
                if (operations.failed().stream().noneMatch(FileFaultsTest::preventsTidying)) {
                    aftermath.isTidy(outcome);
                }
                if (operations.failed().stream().anyMatch(FileFaultsTest::mayPassForAMistake)) {
                    assertThat(outcome.exitCode()).isIn(0, 2, 3, 4);
                } else if (outcome.exitCode() != 0) {
                    assertThat(outcome.exitCode()).isIn(3, 4);
                    assertThat(outcome.err()).contains(fault.reason());
                }
            }
            aftermath.troublesNoLaterRun();
        });
    }

    /** Only its holder may remove the file of a lock. */
    private static boolean preventsTidying(Operation failed) {
        return failed.name().equals("delete") || failed.subject().endsWith("lock");
    }

    /** A file that the command or the job names, and that cannot be looked at, is not told from one that is named wrongly. */
    private static boolean mayPassForAMistake(Operation failed) {
        return failed.name().matches("stat|resolve") || failed.subject().equals("job.yaml");
    }

    @Test
    void theJobThatIsMeantToSpillDoes() throws Exception {
        try (Site site = new Site(Scenario.SPILLS, DatabaseKind.SQLITE, folder)) {
            assertThat(undisturbed(site))
                    .filteredOn(operation -> operation.subject().equals("keyhit-*.tmp"))
                    .extracting(Operation::name)
                    .contains("write", "read");
        }
    }

    @Test
    void aFileIsOnTheDiskBeforeItsNameIsAndThenItsFolder() throws Exception {
        try (Site site = new Site(Scenario.RECACHE, DatabaseKind.SQLITE, folder)) {
            assertThat(undisturbed(site))
                    .filteredOn(operation -> operation.name().matches("sync|rename"))
                    .extracting(operation -> operation.name() + " " + operation.subject())
                    .containsExactly(
                            "sync pinned.cache-next",
                            "sync .keyhit-*.tmp",
                            "rename out.csv",
                            "sync .",
                            "rename pinned.cache",
                            "sync .");
        }
    }
}
