package io.keyhit.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Submits a job that needs the jar's own JSON parser on the executors, and native code there and on the driver. */
class SubmitIT {
    private static final String JOB = """
        connections: {db: {url: "jdbc:sqlite::memory:", driver: "%s"}}
        source: {file: orders.jsonl.zst}
        lookups:
          customer: {connection: db, query: "SELECT 1 AS customer, 7 AS tier", match: customer}
        target: {file: out.jsonl}
        """;

    @TempDir
    Path folder;

    @Test
    @Timeout(600)
    void noJvmWarnsOfKeyhit() throws Exception {
        Files.writeString(folder.resolve("orders.csv"), "customer\n1\n2\n");
        Job.parse("{source: {file: orders.csv}, target: {file: orders.jsonl.zst}}", folder)
                .run();
        Path driver = Path.of(org.sqlite
                .JDBC
                .class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Files.writeString(folder.resolve("job.yaml"), JOB.formatted(driver));
        List<Path> earlierLogs = executorLogs();

        Process submitted = Submission.start(folder);
        try {
            assertThat(submitted.waitFor())
                    .as(Files.readString(folder.resolve("log.txt")))
                    .isZero();
        } finally {
            submitted.descendants().forEach(ProcessHandle::destroyForcibly);
            submitted.destroyForcibly();
        }

        assertThat(LocalSpark.lines(folder.resolve("out.jsonl"), false))
                .containsExactlyInAnyOrder("{\"customer\":\"1\",\"tier\":7}", "{\"customer\":\"2\",\"tier\":null}");
        assertThat(folder.resolve("stats.json")).content().containsPattern("\"rows_written\" *: *2,");
        List<Path> logs = executorLogs().stream()
                .filter(log -> !earlierLogs.contains(log))
                .toList();
        assertThat(logs).hasSize(2);
        for (Path log : Stream.concat(logs.stream(), Stream.of(folder.resolve("log.txt")))
                .toList()) {
            // Spark's own flags cause these two.
            assertThat(Files.readAllLines(log))
                    .filteredOn(line -> line.startsWith("WARNING:") || line.contains("VM warning"))
                    .isSubsetOf(
                            "WARNING: Using incubator modules: jdk.incubator.vector",
                            "WARNING: package sun.security.action not in java.base");
        }
    }

    private static List<Path> executorLogs() throws IOException {
        Path work = Submission.HOME.resolve("work");
        if (!Files.isDirectory(work)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(work)) {
            return files.filter(file -> file.endsWith("stderr")).toList();
        }
    }
}
