package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Database;
import io.keyhit.cli.support.DatabaseKind;
import io.keyhit.cli.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, real pipes, failed writes and a small heap. */
@Timeout(120)
class ProcessTest {
    private static final byte[] ROWS =
            "1,some text to fill the row\n".repeat(40_000).getBytes(UTF_8);

    private static final Pattern DRIVER_CLASS =
            Pattern.compile(" (java\\.sql\\.DriverManager|org\\.(postgresql|mariadb|sqlite|h2)\\.|com\\.microsoft\\.)");

    /** Reads about three times the heap. */
    private static final String LARGE_JOB = """
            connections: {db: {url: "%s"}}
            source:
              connection: db
              query: SELECT a.n, CONCAT(b.n, REPLACE('xxxx', 'x', 'some text to fill the row')) AS note FROM up a, up b
            target: {file: /dev/null}
            """;

    @TempDir
    Path folder;

    private Process process;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("ref.csv"), "id,v\n1,x\n");
        Files.writeString(folder.resolve("out.csv"), "yesterday");
    }

    @AfterEach
    void nothingHasChanged() throws IOException {
        process.destroyForcibly();
        assertThat(files()).containsExactlyInAnyOrder("ref.csv", "out.csv");
        assertThat(folder.resolve("out.csv")).hasContent("yesterday");
    }

    @Test
    void aSignalDiscardsTheUnfinishedFile() throws Exception {
        start("", "-o", "out.csv");
        feed(8);
        assertThat(files()).anyMatch(name -> name.endsWith(".tmp"));
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(143);
    }

    @Test
    void aFailedWriteIsTheMachinesFault() throws Exception {
        start("ulimit -f 200; ", "-o", "out.csv");
        feedUntilRefused();
        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(errors()).startsWith("error: cannot write out.csv");
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws Exception {
        start("");
        process.getInputStream().close();
        feedUntilRefused();
        assertThat(process.waitFor()).isZero();
        assertThat(errors()).isEmpty();
    }

    @Test
    void anotherClosedPipeFailsARunThatHasFilesToWrite(@TempDir Path elsewhere) throws Exception {
        Path pipe = elsewhere.resolve("pipe");
        start(
                "mkfifo '" + pipe + "'; head -c 1 '" + pipe + "' >/dev/null & ",
                "-o",
                pipe.toString(),
                "--rejects",
                "out.csv");
        feedUntilRefused();
        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(errors()).contains("pipe stopped early, so no file or table has changed");
    }

    @Test
    void memoryDoesNotGrowWithTheSource() throws Exception {
        start("", "-o", "/dev/null");
        feed(200);
        process.getOutputStream().close();
        assertThat(process.waitFor()).isZero();
        assertThat(errors()).startsWith("8,000,000 rows read, 8,000,000 written");
    }

    @Test
    void aFileJobLoadsNoDriver() throws Exception {
        launch("", List.of("-verbose:class"), List.of("lookup", "ref.csv", "ref.csv", "--on", "id"));
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).isZero();
        assertThat(lines).contains("1,x,x").anyMatch(line -> line.contains(Main.class.getName()));
        assertThat(lines).filteredOn(DRIVER_CLASS.asPredicate()).isEmpty();
        assertThat(lines)
                .as("a record's first equals or hashCode is slow to link")
                .noneMatch(line -> line.contains("java.lang.runtime.ObjectMethods"));
    }

    @TestFactory
    Stream<DynamicTest> memoryDoesNotGrowWithADatabaseSource(@TempDir Path elsewhere) {
        return DatabaseKind.inUse().stream()
                .map(kind -> dynamicTest(kind.toString(), () -> readLargeSource(kind, elsewhere)));
    }

    private void readLargeSource(DatabaseKind kind, Path elsewhere) throws Exception {
        try (var database = new Database(kind, elsewhere)) {
            database.execute(IntStream.range(0, 1000)
                    .mapToObj(n -> "(" + n + ")")
                    .collect(joining(", ", "CREATE TABLE up (n INTEGER); INSERT INTO up VALUES ", "")));
            // An H2 database in memory belongs to one process, so the other makes its own.
            String url = database.url()
                    + (kind == DatabaseKind.H2
                            ? ";INIT=CREATE TABLE IF NOT EXISTS up (n INTEGER) AS SELECT * FROM SYSTEM_RANGE(1, 1000)"
                            : "");
            Path job = Files.writeString(elsewhere.resolve("job.yaml"), LARGE_JOB.formatted(url));
            launch("", List.of(), List.of("run", job.toString(), "--threads", "2"));
            assertThat(errors()).startsWith("1,000,000 rows read, 1,000,000 written");
            assertThat(process.waitFor()).isZero();
        }
    }

    private void start(String setUp, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("lookup", "-", "ref.csv", "--on", "id", "--threads", "2"));
        arguments.addAll(List.of(options));
        launch(setUp, List.of(), arguments);
        process.getOutputStream().write("id,note\n".getBytes(UTF_8));
    }

    private void launch(String setUp, List<String> javaOptions, List<String> arguments) throws IOException {
        process = Program.start(folder, setUp, javaOptions, arguments);
    }

    private void feed(int times) throws IOException {
        for (int i = 0; i < times; i++) {
            process.getOutputStream().write(ROWS);
        }
        process.getOutputStream().flush();
    }

    private void feedUntilRefused() {
        assertThatThrownBy(() -> feed(1000)).isInstanceOf(IOException.class);
    }

    private String errors() throws IOException {
        return new String(process.getErrorStream().readAllBytes(), UTF_8);
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
