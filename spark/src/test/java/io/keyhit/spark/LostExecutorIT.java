package io.keyhit.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.Job;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Submits the finished jar to two executor processes on loopback, and kills one while it writes. */
class LostExecutorIT {
    private static final int ROWS = 1_500_000;
    private static final String JOB = """
        source: {file: orders.csv}
        lookups:
          customer: {file: customers.csv, match: customer, ignore_case: true, partitioning: hash, on_miss: reject}
          band: {file: bands.csv, match: amount BETWEEN low AND high}
        target: {file: %1$s.csv}
        rejects: {file: %1$s-rejects.csv}
        """;

    @TempDir
    Path folder;

    @Test
    @Timeout(600)
    void theRowsAndFiguresAreThoseOfOneMachine() throws IOException, InterruptedException {
        write("orders.csv", "id,customer,amount", ROWS, row -> row + ",É" + row * 31L % 110_000 + "," + row % 1000);
        write("customers.csv", "customer,name", 100_000, row -> "é" + row + ",name " + row);
        write("bands.csv", "low,high,band", 100, row -> row * 10 + "," + (row * 10 + 9) + ",band " + row);
        io.keyhit.Figures local = Job.parse(JOB.formatted("local"), folder).run();
        Files.writeString(folder.resolve("job.yaml"), JOB.formatted("spark"));

        Process driver = Submission.start(folder);
        try {
            while (driver.isAlive() && !isWriting()) {
                Thread.sleep(20);
            }
            List<ProcessHandle> executors = driver.children()
                    .filter(child -> child.info().command().orElse("").endsWith("java"))
                    .toList();
            assertThat(executors).as(this::log).hasSize(2);
            executors.get(0).destroyForcibly();
            assertThat(driver.waitFor()).as(this::log).isZero();
        } finally {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
        }

        assertThat(log()).contains("Lost executor");
        for (String output : List.of(".csv", "-rejects.csv")) {
            assertThat(LocalSpark.lines(folder.resolve("spark" + output), true)
                            .equals(LocalSpark.lines(folder.resolve("local" + output))))
                    .as("the rows of " + output)
                    .isTrue();
        }
        assertThat(Files.readString(folder.resolve("stats.json")).replace(" ", ""))
                .contains(
                        "\"rows_read\":" + ROWS + ",",
                        "\"rows_written\":" + local.rowsWritten() + ",",
                        "\"rows_rejected\":" + local.rowsRejected() + ",",
                        "\"reference_rows\":100000,",
                        "\"misses\":" + local.rowsRejected() + ",");
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".keyhit"));
    }

    private void write(String file, String header, int rows, IntFunction<String> line) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve(file))) {
            out.write(header + "\n");
            for (int row = 0; row < rows; row++) {
                out.write(line.apply(row) + "\n");
            }
        }
    }

    /** Whether a few part files have been begun, so that each executor has some that are finished. */
    private boolean isWriting() {
        return Stream.of(folder.toFile().listFiles())
                .map(staging -> new File(staging, "attempts").list())
                .anyMatch(parts -> parts != null && parts.length >= 5);
    }

    private String log() {
        return Assertions.contentOf(folder.resolve("log.txt").toFile(), UTF_8);
    }
}
