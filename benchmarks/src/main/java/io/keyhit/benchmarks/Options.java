package io.keyhit.benchmarks;

import io.keyhit.benchmarks.workload.Size;
import io.keyhit.benchmarks.workload.Workload;
import io.keyhit.benchmarks.workload.Workloads;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
final class Options {
    static final String THREADS_CHECK = "threads";
    static final String EMBEDDED = "embedded";

    enum Sizes {
        TINY,
        SMALL,
        LARGE,
        BOTH
    }

    /** The names that can be asked for. */
    static final class Names implements Iterable<String> {
        static final List<String> ALL = Stream.concat(
                        Workloads.ALL.stream().map(Workload::name), Stream.of(EMBEDDED, THREADS_CHECK))
                .toList();

        @Override
        public Iterator<String> iterator() {
            return ALL.iterator();
        }
    }

    /** The repository's root, which the run script passes. */
    final Path root = Path.of(System.getProperty("keyhit.root", "")).toAbsolutePath();

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = Names.class,
            description = "Any of: ${COMPLETION-CANDIDATES}. Default: every one.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--planner",
            description = "Instead of workloads, time the planner's choice against each forced strategy, "
                    + "over a grid of sizes. With --size tiny, the largest are left out.")
    boolean planner;

    @Option(
            names = "--size",
            paramLabel = "tiny|small|large|both",
            description =
                    "Large is 10 million source rows in most workloads, small a tenth of large, and both the two. "
                            + "Tiny, a thousandth, only tries the scripts. Default: large.")
    Sizes size = Sizes.LARGE;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description =
                    "Timed runs of each side, after one that checks the rows; with 0, that one is timed. Default: ${DEFAULT-VALUE}.")
    int runs = 3;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Where data is generated, or reused if it is there. Default: ${DEFAULT-VALUE}.")
    Path dir = defaultDir();

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "A folder on a real disk, for the temporary files of beyond-memory and --planner. "
                    + "Default: ${DEFAULT-VALUE}.")
    Path tempDir = Path.of("/var/tmp");

    @Option(names = "--seed", paramLabel = "N", description = "Seed of the data. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--keyhit", paramLabel = "PATH", description = "The launcher. Default: the repository's.")
    Path keyhit = root.resolve("keyhit");

    @Option(names = "--no-polars", description = "Leave Polars out.")
    boolean noPolars;

    @Option(names = "--keep-data", description = "Keep the files and tables that this run generates, for later runs.")
    boolean keepData;

    @Option(names = "--only-generate", description = "Write the data and scripts, print their folders and stop.")
    boolean onlyGenerate;

    /** For the run script, which starts a server if need be. */
    @Option(names = "--print-needs", hidden = true)
    boolean printNeeds;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** What is wrong with the options, if anything. */
    Optional<String> mistake() {
        for (String name : names) {
            if (!Names.ALL.contains(name)) {
                return Optional.of("there is no workload " + name + "; choose from " + String.join(", ", Names.ALL));
            }
        }
        if (planner && (onlyGenerate || !names.isEmpty() || size == Sizes.SMALL || size == Sizes.BOTH)) {
            return Optional.of(
                    "--planner has its own data: it takes no workload, no --only-generate, and no --size but tiny");
        }
        if (runs < (planner || selects(EMBEDDED) ? 1 : 0)) {
            return Optional.of("--runs must be at least 0, and at least 1 for --planner and embedded");
        }
        if (!Files.isDirectory(tempDir)) {
            return Optional.of("there is no folder " + tempDir + "; name one on a real disk with --temp-dir");
        }
        if (!onlyGenerate && !(Files.isRegularFile(keyhit) && Files.isExecutable(keyhit))) {
            return Optional.of("there is no launcher at " + keyhit + "; name one with --keyhit");
        }
        return Optional.empty();
    }

    boolean selects(String name) {
        return names.isEmpty() || names.contains(name);
    }

    List<Workload> workloads() {
        return Workloads.ALL.stream().filter(each -> selects(each.name())).toList();
    }

    boolean needsServer() {
        return planner || (!onlyGenerate && workloads().stream().anyMatch(Workload::needsServer));
    }

    boolean keepsData() {
        return keepData || onlyGenerate;
    }

    List<Size> sizes() {
        return switch (size) {
            case TINY -> List.of(Size.TINY);
            case SMALL -> List.of(Size.SMALL);
            case LARGE -> List.of(Size.LARGE);
            case BOTH -> List.of(Size.SMALL, Size.LARGE);
        };
    }

    private static Path defaultDir() {
        Path ramDisk = Path.of("/dev/shm");
        Path parent = Files.isWritable(ramDisk) ? ramDisk : Path.of(System.getProperty("java.io.tmpdir"));
        return parent.resolve("keyhit-benchmarks");
    }
}
