package io.keyhit.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Installs Polars for Node.js on first use. */
public final class PolarsInstall {
    private static final String PACKAGE = "nodejs-polars";
    private static final String VERSION = "0.26.1";
    private static final int LEAST_NODE = 26;
    private static final String PLATFORM_EXPRESSION = """
            process.platform + '-' + process.arch + (process.platform !== 'linux' ? ''
                : process.report.getReport().header.glibcVersionRuntime ? '-gnu' : '-musl')""";

    private PolarsInstall() {}

    /** Polars as a contender, or nothing after a warning that says why. */
    public static Optional<Contender> under(Path parent) throws InterruptedException {
        Path folder = parent.resolve("polars-" + VERSION);
        Path installedMark = folder.resolve("installed");
        try {
            requireNode(Files.createDirectories(folder));
            if (!Files.exists(installedMark)) {
                install(folder);
            }
            run(folder, "node", "-e", "require('" + PACKAGE + "')");
            Files.writeString(installedMark, "");
            return Optional.of(Contender.polars(folder.resolve("node_modules")));
        } catch (IOException | BenchmarkFailure e) {
            System.err.println("warning: Polars is left out. It needs Node.js " + LEAST_NODE
                    + " or later with npm, and could not be set up: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static void requireNode(Path folder) throws IOException, InterruptedException {
        String version = run(folder, "node", "-p", "process.versions.node");
        if (Integer.parseInt(version.substring(0, version.indexOf('.'))) < LEAST_NODE) {
            throw new BenchmarkFailure("the node on the PATH is " + version + ".");
        }
    }

    private static void install(Path folder) throws IOException, InterruptedException {
        System.err.println("Installing Polars into " + folder);
        // npm may skip the native package, which is only an optional dependency, unless it is named.
        String nativePackage = PACKAGE + "-" + run(folder, "node", "-p", PLATFORM_EXPRESSION);
        run(
                folder,
                "npm",
                "install",
                "--prefix",
                ".",
                "--no-audit",
                "--no-fund",
                "--ignore-scripts",
                PACKAGE + "@" + VERSION,
                nativePackage + "@" + VERSION);
    }

    private static String run(Path folder, String... command) throws IOException, InterruptedException {
        return Commands.run(command[0], new ProcessBuilder(command).directory(folder.toFile()));
    }
}
