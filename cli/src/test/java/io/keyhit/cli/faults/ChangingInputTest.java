package io.keyhit.cli.faults;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.faults.Operations.Operation;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import io.keyhit.storage.FileStamp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Another program changes an input, just before one read of it after another. No run gives rows of two states of it, or part of one. */
class ChangingInputTest {
    private static final String COMMAND =
            "lookup in.csv ref.csv --on id --threads 2 --chunk-size 200000 -o out.csv --strategy ";

    /** More than is read to find the columns and their types. */
    private static final String ROWS = Site.rows(20_000);

    private enum Change {
        GROWS,
        IS_CUT_IN_MID_ROW,
        IS_CUT_AT_A_ROW,
        IS_OVERWRITTEN_WITH_THE_SAME_SIZE,
        IS_REPLACED;

        void make(Path file) throws IOException {
            String other = ROWS.replace("some", "same");

            switch (this) {
                case GROWS -> Files.writeString(file, "-1,A,late\n", APPEND);
                case IS_CUT_IN_MID_ROW -> Files.writeString(file, ROWS.substring(0, ROWS.indexOf("\n15000,") + 3));
                case IS_CUT_AT_A_ROW -> Files.writeString(file, ROWS.substring(0, ROWS.indexOf("\n100,") + 1));
                case IS_OVERWRITTEN_WITH_THE_SAME_SIZE -> Files.writeString(file, other);
                case IS_REPLACED ->
                    Files.move(Files.writeString(file.resolveSibling("next"), other), file, ATOMIC_MOVE);
            }
        }
    }

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> theRunStopsOrGivesTheRowsOfOneState() {
        List<DynamicTest> tests = new ArrayList<>();
        for (String strategy : Sweep.THOROUGH ? List.of("cached", "blocked", "partitioned") : List.of("cached")) {
            for (String input : List.of("in.csv", "ref.csv")) {
                for (Change change : Change.values()) {
                    tests.add(
                            dynamicTest(input + " " + change + ", " + strategy, () -> sweep(input, change, strategy)));
                }
            }
        }
        return tests;
    }

    private void sweep(String input, Change change, String strategy) throws Exception {
        writeFiles();
        Operations undisturbed = new Operations(operation -> false);
        assertThat(run(strategy, undisturbed).exitCode()).isZero();
        String asItWas = Files.readString(folder.resolve("out.csv"));
        List<Operation> reads = undisturbed.all().stream()
                .filter(operation ->
                        operation.subject().equals(input) && operation.name().equals("read"))
                .toList();
        assertThat(reads).hasSizeGreaterThan(2);
        List<Operation> chosen = new ArrayList<>(List.of(reads.get(reads.size() / 2), reads.get(reads.size() - 2)));
        if (Sweep.THOROUGH) {
            chosen.addAll(Sweep.oneOfEachKind(reads));
            chosen.add(reads.get(0));
        }
        for (Operation read : chosen) {
            writeFiles();
            Outcome outcome = run(strategy, new Operations(changing(read, folder.resolve(input), change)));
            String written = Files.readString(folder.resolve("out.csv"));
            Sweep.checked(outcome, () -> {
                if (outcome.exitCode() == 0) {
                    assertThat(written.equals(asItWas))
                            .as("the rows of the file as it was, at " + read)
                            .isTrue();
                } else {
                    assertThat(outcome.exitCode()).as("at " + read).isEqualTo(3);
                    assertThat(outcome.err())
                            .containsAnyOf(
                                    input + " changed while it was being read", "were not the same the second time");
                    assertThat(written).isEqualTo("yesterday");
                }
                assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "ref.csv", "out.csv");
            });
        }
    }

    private void writeFiles() throws IOException {
        Files.writeString(folder.resolve("in.csv"), ROWS);
        Files.writeString(folder.resolve("ref.csv"), ROWS);
        Files.writeString(folder.resolve("out.csv"), "yesterday");
    }

    private Outcome run(String strategy, Operations operations) {
        return new Terminal(new FaultyFiles(operations, "").wrap(folder)).run(Terminal.words(COMMAND + strategy));
    }

    private static Predicate<Operation> changing(Operation chosen, Path file, Change change) {
        return operation -> {
            try {
                if (operation.equals(chosen)) {
                    // A change within the tick of the clock that the file was written in would leave no trace.
                    FileStamp.settled(file);
                    change.make(file);
                }
                return false;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
