package io.keyhit.benchmarks;

import io.keyhit.benchmarks.process.Contender;
import io.keyhit.benchmarks.process.PostgresServer;
import io.keyhit.benchmarks.process.SparkInstall;
import io.keyhit.benchmarks.process.Tables;
import io.keyhit.benchmarks.workload.Script;
import io.keyhit.benchmarks.workload.Setting;
import io.keyhit.benchmarks.workload.Workload;
import io.keyhit.benchmarks.workload.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A workload at one size, with all the work around its runs that is not timed. */
final class Stage implements Closeable {
    private final Options options;
    private final Workload workload;
    private final Workspace workspace;
    private @Nullable Tables tables;

    Stage(Options options, Workload workload, int rows) throws IOException {
        this.options = options;
        this.workload = workload;
        workspace = Workspace.open(options.dir, workload, rows, options.seed, options.keepsData());
    }

    Path folder() {
        return workspace.folder();
    }

    Contender keyhit() {
        return withSetting(Contender.keyhit(options.keyhit));
    }

    Contender peer(Contender peer) {
        return workload.setting() == Setting.PIPES ? peer.betweenPipes() : peer;
    }

    /** Makes what the scripts need besides the generated files. */
    void prepare() throws IOException, InterruptedException {
        if (workload.setting().needsDisk()) {
            workspace.keepTemporaryFilesIn(options.tempDir);
        }
        if (workload.needsServer() && (!options.onlyGenerate || PostgresServer.isGiven())) {
            tables = Tables.open(workspace, options.keepsData());
        }
        if (workload.has(Script.PREPARE)) {
            Contender.duckDb(Script.PREPARE).runUntimed(folder());
        }
        if (workload.has(Script.PREPARE_JOB)) {
            Contender.keyhit(options.keyhit, Script.PREPARE_JOB).runUntimed(folder());
        }
        if (workload.setting() == Setting.IMPORTED) {
            Contender.importer(options.keyhit).runUntimed(folder());
        }
        // Also where the data was kept, since another version of keyhit may have built that cache.
        if (workload.setting() == Setting.BUILT_CACHE && !options.onlyGenerate) {
            withSetting(Contender.cacheBuilder(options.keyhit)).runUntimed(folder());
        }
    }

    /** Removes what the last run wrote. */
    void reset() throws IOException, InterruptedException {
        workspace.clearOutput();
        Files.deleteIfExists(folder().resolve(Script.WRITTEN));
        runOnTables(Script.RESET);
    }

    /** The folder of what the last run wrote, as CSV files. */
    Path output() throws IOException, InterruptedException {
        export();
        return workspace.output();
    }

    /** Like {@link #output}, but the next run leaves it alone. */
    Path outputSetAside() throws IOException, InterruptedException {
        export();
        return workspace.setOutputAside();
    }

    private void export() throws IOException, InterruptedException {
        runOnTables(Script.EXPORT);
        if (workload.has(Script.CONVERT)) {
            Contender.duckDb(Script.CONVERT).runUntimed(folder());
        }
    }

    @Override
    public void close() throws IOException {
        try (workspace) {
            if (tables != null) {
                tables.close();
            }
        }
    }

    private Contender withSetting(Contender keyhit) {
        return switch (workload.setting()) {
            case DEFAULTS -> keyhit;
            case PIPES -> keyhit.betweenPipes();
            case IMPORTED -> keyhit.withOption("-p", "TARGET_DIR=out");
            case SPARK -> new SparkInstall(options.root).keyhit();
            case BUILT_CACHE -> keyhit.withOption("--cache-dir", "cache");
            case DISK -> keyhit.withOption("--temp-dir", Workspace.TEMPORARY);
            case ONE_GIGABYTE -> keyhit.withOption("--memory", "1g").withOption("--temp-dir", Workspace.TEMPORARY);
        };
    }

    private void runOnTables(Script script) throws IOException, InterruptedException {
        if (tables != null && workload.has(script)) {
            tables.run(script);
        }
    }
}
