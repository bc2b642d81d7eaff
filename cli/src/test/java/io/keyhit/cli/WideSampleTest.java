package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose first 10,000 rows are too large for memory, so that the later of them are sampled from the disk. */
class WideSampleTest {
    private static final int ROWS = 10_500;
    private static final int LATE_ROW = 9_900;
    private static final String PADDING = "x".repeat(1500);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"wide.csv", "[wide.csv, empty.csv]"})
    void aLateRowSettlesTheOrderOfDayAndMonth(String files) throws IOException {
        IntFunction<String> day = row -> row == LATE_ROW ? "13/02/2024" : row % 7 == 0 ? "" : "01/02/2024";
        write(day);

        Outcome outcome = run(files, "NOT ISNULL(day) AND day < TO_DATE('2024-01-31', 'YYYY-MM-DD') OR id < 0");
        assertThat(outcome).isEqualTo(new Outcome(0, "id,padding,day\n", ""));

        // Every row comes through once and in order, with its doubled quotes.
        assertThat(run(files, "id > 0").out().equals(Files.readString(folder.resolve("wide.csv"))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"wide.csv", "[wide.csv, empty.csv]"})
    void aLateValueIsNamedAtItsLine(String files) throws IOException {
        write(row -> row == LATE_ROW ? "13/02/2024" : row == LATE_ROW + 1 ? "02/13/2024" : "01/02/2024");

        Outcome outcome = run(files, "day < TO_DATE('2024-01-31', 'YYYY-MM-DD')");

        assertThat(outcome.err()).contains("wide.csv line " + (LATE_ROW + 2), "02/13/2024");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    @Test
    void aBrokenLateRowStopsTheRunAtItsLine() throws IOException {
        write(row -> row == LATE_ROW ? "\"a\"b" : "");

        Outcome outcome = run("wide.csv", "id > 0 AND day < TO_DATE('2024-01-31', 'YYYY-MM-DD')");

        assertThat(outcome.err()).contains("wide.csv line " + (LATE_ROW + 1), "closing quote");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    private void write(IntFunction<String> day) throws IOException {
        Files.writeString(folder.resolve("empty.csv"), "id,padding,day\n");
        Files.writeString(
                folder.resolve("wide.csv"),
                IntStream.rangeClosed(1, ROWS)
                        .mapToObj(row -> row + ",\"\"\"" + PADDING + "\"," + day.apply(row) + "\n")
                        .collect(Collectors.joining("", "id,padding,day\n", "")));
    }

    private Outcome run(String files, String filter) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), """
            source: {file: %s}
            steps:
              - filter: "%s"
            """.formatted(files, filter));
        return new Terminal(folder).run(Terminal.words("run job.yaml -q"));
    }
}
