package io.keyhit.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Program;
import io.keyhit.cli.support.Terminal;
import io.keyhit.cli.support.Terminal.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** H2 writes its file in the background, so a disk that is full may show during a load or only after its commit. */
@Timeout(120)
class FullH2FileTest {
    private static final String CONNECTION = "connections: {db: {url: 'jdbc:h2:./shop'}}\n";

    @ParameterizedTest
    @ValueSource(ints = {9000, 60_000})
    void aFileThatCannotGrowStopsTheRun(int rows, @TempDir Path folder) throws Exception {
        var terminal = new Terminal(folder);
        Files.writeString(folder.resolve("in.csv"), "id\n0\n");
        Files.writeString(
                folder.resolve("job.yaml"),
                CONNECTION + "source: {file: in.csv}\ntarget: {connection: db, table: t, mode: create}");
        assertThat(terminal.run(List.of("run", "job.yaml")).exitCode()).isZero();
        Files.writeString(
                folder.resolve("in.csv"),
                IntStream.range(0, rows).mapToObj(Integer::toString).collect(Collectors.joining("\n", "id\n", "\n")));
        Files.writeString(
                folder.resolve("job.yaml"), CONNECTION + "source: {file: in.csv}\ntarget: {connection: db, table: t}");

        Process run = Program.start(folder, "ulimit -f 80; ", List.of(), List.of("run", "job.yaml"));
        try {
            assertThat(run.waitFor()).isEqualTo(3);
            assertThat(run.getErrorStream()).asString(UTF_8).contains("the disk may be full");
        } finally {
            run.destroyForcibly();
        }

        Files.writeString(folder.resolve("job.yaml"), CONNECTION + "source: {connection: db, table: t}");
        Outcome table = terminal.run(List.of("run", "job.yaml"));
        assertThat(table.out()).as(table.err()).isEqualTo("ID\n0\n");
    }
}
