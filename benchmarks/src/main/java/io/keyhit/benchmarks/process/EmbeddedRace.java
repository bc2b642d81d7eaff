package io.keyhit.benchmarks.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times the library against a {@code HashMap}, each in a JVM of its own with default settings. */
public final class EmbeddedRace {
    /** Medians. */
    public record Figures(double loadSeconds, double probeSeconds, double megabytes) {}

    private final Path root;

    public EmbeddedRace(Path root) {
        this.root = root;
    }

    /** The figures of keyhit, and then of the map. */
    public List<Figures> run(int keys, int runs) throws IOException, InterruptedException {
        Commands.run("keyhit", new ProcessBuilder(root.resolve("keyhit").toString(), "--version"));
        List<String[]> own = new ArrayList<>();
        List<String[]> peer = new ArrayList<>();
        for (int round = 0; round < runs; round++) {
            own.add(once("keyhit", keys));
            peer.add(once("HashMap", keys));
            if (!own.get(round)[0].equals(peer.get(round)[0])) {
                throw new BenchmarkFailure("keyhit and HashMap disagree");
            }
        }
        return Stream.of(own, peer)
                .map(side -> new Figures(median(side, 1), median(side, 2), median(side, 3) / (1 << 20)))
                .toList();
    }

    private String[] once(String side, int keys) throws IOException, InterruptedException {
        String classPath =
                System.getProperty("java.class.path") + File.pathSeparator + root.resolve(".launcher/current/lib/*");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Commands.run(
                        side,
                        new ProcessBuilder(
                                java,
                                "--enable-native-access=ALL-UNNAMED",
                                "-cp",
                                classPath,
                                EmbeddedMain.class.getName(),
                                side,
                                String.valueOf(keys)))
                .split(" ", -1);
    }

    private static double median(List<String[]> runs, int field) {
        return Timing.median(runs.stream().mapToDouble(run -> Double.parseDouble(run[field])));
    }
}
