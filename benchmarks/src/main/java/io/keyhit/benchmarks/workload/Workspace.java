package io.keyhit.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** The folder in which a workload runs: its data, its scripts and their output. */
public final class Workspace implements Closeable {
    /** The folder within a workspace for temporary files. */
    public static final String TEMPORARY = "temp";

    private static final String COMPLETE_MARK = "complete";
    private static final String POLARS_HELPERS = "frames.js";

    private final Path folder;
    private final boolean keepData;
    private Path temporary;

    private Workspace(Path folder, boolean keepData) {
        this.folder = folder;
        this.keepData = keepData;
        temporary = folder.resolve(TEMPORARY);
    }

    /** Generates the data unless an earlier run left it. Data found that way is always kept. */
    public static Workspace open(Path parent, Workload workload, int sourceRows, long seed, boolean keepData)
            throws IOException {
        Path folder = parent.resolve(workload.name() + "-" + sourceRows + "-seed" + seed);
        boolean found = Files.exists(folder.resolve(COMPLETE_MARK));
        if (!found) {
            Files.createDirectories(folder);
            workload.data().write(folder, sourceRows, new SplittableRandom(seed));
            Files.createFile(folder.resolve(COMPLETE_MARK));
        }
        Workspace workspace = new Workspace(folder, keepData || found);
        workspace.writeScripts(workload);
        workspace.clearOutput();
        workspace.deleteTemporary();
        Files.createDirectory(workspace.temporary);
        return workspace;
    }

    public Path folder() {
        return folder;
    }

    /** The name under which a database keeps the tables of this data. */
    public String schema() {
        return "keyhit_" + folder.getFileName().toString().replace('-', '_');
    }

    public Path output() {
        return folder.resolve("out");
    }

    public void clearOutput() throws IOException {
        Folders.delete(output());
        Files.createDirectory(output());
    }

    /** Makes {@link #TEMPORARY} a link to a new folder on a disk, where files take up no memory. */
    public void keepTemporaryFilesIn(Path disk) throws IOException {
        deleteTemporary();
        temporary = Files.createTempDirectory(disk.toAbsolutePath(), "keyhit-benchmarks-");
        Files.createSymbolicLink(folder.resolve(TEMPORARY), temporary);
    }

    /** Moves the output among the temporary files, where the next run will not replace it. */
    public Path setOutputAside() throws IOException {
        Path aside = Files.createTempDirectory(temporary, "expected-");
        for (String name : Folders.fileNames(output())) {
            Files.move(output().resolve(name), aside.resolve(name));
        }
        return aside;
    }

    @Override
    public void close() throws IOException {
        deleteTemporary();
        if (keepData) {
            clearOutput();
        } else {
            // First, so that an interrupted deletion leaves nothing that passes for complete.
            Files.delete(folder.resolve(COMPLETE_MARK));
            Folders.delete(folder);
        }
    }

    private void deleteTemporary() throws IOException {
        Folders.delete(temporary);
        Files.deleteIfExists(folder.resolve(TEMPORARY));
    }

    private void writeScripts(Workload workload) throws IOException {
        copyResource(POLARS_HELPERS, POLARS_HELPERS);
        for (Script script : Script.values()) {
            if (workload.has(script)) {
                copyResource(workload.resource(script), script.fileName());
            }
        }
    }

    private void copyResource(String resource, String fileName) throws IOException {
        try (InputStream in = Workload.class.getResourceAsStream(resource)) {
            Files.writeString(
                    folder.resolve(fileName), new String(in.readAllBytes(), UTF_8).replace("@schema@", schema()));
        }
    }
}
