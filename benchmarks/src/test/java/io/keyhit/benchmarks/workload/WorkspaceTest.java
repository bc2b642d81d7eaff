package io.keyhit.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class WorkspaceTest {
    private static final int ROWS = 1000;

    @TempDir
    Path parent;

    @ParameterizedTest
    @FieldSource("io.keyhit.benchmarks.workload.Workloads#ALL")
    void theSeedDecidesTheData(Workload workload) throws IOException {
        assertThat(generate(workload, 1)).isEqualTo(generate(workload, 1)).isNotEqualTo(generate(workload, 2));
    }

    @Test
    void everyWorkloadHasAJobAndAPeer() {
        assertThat(Workloads.ALL)
                .allMatch(workload ->
                        workload.has(workload.setting() == Setting.IMPORTED ? Script.MAPPING : Script.KEYHIT)
                                && Stream.of(Script.DUCKDB, Script.JDBC, Script.PSQL, Script.SPARK)
                                        .anyMatch(workload::has));
    }

    @Test
    void generatedDataIsDeleted() throws IOException {
        Workspace.open(parent, Workloads.KEY, ROWS, 1, false).close();

        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void keptDataIsReusedAndOutputIsNot() throws IOException {
        Workspace first = Workspace.open(parent, Workloads.KEY, ROWS, 1, true);
        Path orders = Files.writeString(first.folder().resolve("orders.csv"), "kept");
        Path output = Files.createFile(first.output().resolve("result.csv"));
        first.close();
        assertThat(output).doesNotExist();

        Workspace.open(parent, Workloads.KEY, ROWS, 1, false).close();

        assertThat(orders).hasContent("kept");
    }

    @Test
    void temporaryFilesGoToTheDiskAndAreNeverKept(@TempDir Path disk) throws IOException {
        try (Workspace workspace = Workspace.open(parent, Workloads.KEY, ROWS, 1, true)) {
            workspace.keepTemporaryFilesIn(disk);
            Path spill = Files.createFile(
                    workspace.folder().resolve(Workspace.TEMPORARY).resolve("spill"));
            Files.writeString(workspace.output().resolve("result.csv"), "rows");

            assertThat(spill).startsWith(disk);
            assertThat(workspace.setOutputAside().resolve("result.csv"))
                    .startsWith(disk)
                    .hasContent("rows");
        }
        assertThat(disk).isEmptyDirectory();
    }

    private List<String> generate(Workload workload, long seed) throws IOException {
        int rows = Math.min(ROWS, workload.rows().applyAsInt(Size.TINY));
        try (Workspace workspace = Workspace.open(parent, workload, rows, seed, false)) {
            List<String> contents = new ArrayList<>();
            for (String name : Folders.fileNames(workspace.folder())) {
                if (name.endsWith(".csv")) {
                    contents.add(Files.readString(workspace.folder().resolve(name)));
                }
            }
            return contents;
        }
    }
}
