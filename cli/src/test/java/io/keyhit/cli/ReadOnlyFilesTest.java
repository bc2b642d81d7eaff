package io.keyhit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.keyhit.Job;
import io.keyhit.Table;
import io.keyhit.Target;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** A read-only file is never replaced, even by root. */
@DisabledOnOs(OS.WINDOWS)
class ReadOnlyFilesTest {
    private static final String COMMAND = "run job.yaml --stats stats.json --report report.html";
    static final List<String> WRITTEN = List.of("out.csv", "rejects.csv", "dim.csv", "stats.json", "report.html");

    @TempDir
    Path folder;

    @BeforeEach
    void runOnce() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "code\nA\n");
        Files.writeString(folder.resolve("dim.csv"), "id,code\n");
        Files.writeString(folder.resolve("job.yaml"), """
                source: {file: in.csv}
                lookups:
                  dim: {file: dim.csv, match: code, return: id, dynamic: {sequence: id, write_back: true}}
                target: {file: out.csv}
                rejects: {file: rejects.csv}
                """);
        assertThat(run().exitCode()).isZero();
        Files.writeString(folder.resolve("in.csv"), "code\nB\n");
    }

    @ParameterizedTest
    @FieldSource("WRITTEN")
    void itIsRefusedUntilItIsWritable(String name) throws IOException {
        refuseAndMend(name, folder.resolve(name));
    }

    @ParameterizedTest
    @FieldSource("WRITTEN")
    void itIsRefusedBehindALink(String name) throws IOException {
        Path real = Files.move(folder.resolve(name), folder.resolve("real"));
        Files.createSymbolicLink(folder.resolve(name), real);
        refuseAndMend(name, real);
    }

    @Test
    void itIsRefusedIfItBecomesReadOnlyDuringTheRun() throws IOException {
        Path out = folder.resolve("out.csv");
        String before = Files.readString(out);
        Job job = Job.from(Table.file(folder.resolve("in.csv")))
                .target(Target.file(out), Target.rows(_ -> out.toFile().setReadOnly()));
        assertThatThrownBy(job::run).hasMessageContaining("out.csv is read-only");
        assertThat(out).hasContent(before);
    }

    private void refuseAndMend(String name, Path file) throws IOException {
        String before = Files.readString(file);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
        Outcome refused = run();
        assertThat(refused.err()).containsOnlyOnce(name + " is read-only");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(file).hasContent(before);
        assertThat(folder.resolve("dim.csv")).content().doesNotContain("B");

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(run().exitCode()).isZero();
        assertThat(folder.resolve("dim.csv")).content().contains("2,B");
    }

    private Outcome run() {
        return new Terminal(folder).run(Terminal.words(COMMAND));
    }
}
