package io.keyhit.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Times a contender from the start of its process to the end. */
public final class Stopwatch {
    private static final List<String> GNU_TIME = List.of("/usr/bin/time", "--format=%M");

    private final boolean measuresMemory;

    public Stopwatch() throws InterruptedException {
        measuresMemory = hasGnuTime();
    }

    public Timing time(Contender contender, Path folder) throws IOException, InterruptedException {
        return timeWithin(Commands.NO_LIMIT, contender, folder).orElseThrow();
    }

    /** Stops a contender that reaches the limit, and then returns nothing. */
    public Optional<Timing> timeWithin(Duration limit, Contender contender, Path folder)
            throws IOException, InterruptedException {
        Path peakFile = folder.resolve("peak-kilobytes");
        List<String> wrapper = new ArrayList<>();
        if (measuresMemory) {
            wrapper.addAll(GNU_TIME);
            wrapper.add("--output=" + peakFile.getFileName());
        }
        ProcessBuilder builder = contender.process(wrapper, folder);
        try {
            long start = System.nanoTime();
            boolean ended = Commands.runWithin(limit, contender.name(), builder).isPresent();
            double seconds = (System.nanoTime() - start) / 1e9;
            return ended ? Optional.of(new Timing(seconds, readPeak(peakFile))) : Optional.empty();
        } finally {
            Files.deleteIfExists(peakFile);
        }
    }

    private OptionalLong readPeak(Path file) throws IOException {
        return measuresMemory
                ? OptionalLong.of(Long.parseLong(Files.readString(file).strip()))
                : OptionalLong.empty();
    }

    private static boolean hasGnuTime() throws InterruptedException {
        List<String> command = new ArrayList<>(GNU_TIME);
        command.add("true");
        try {
            Commands.run("time", new ProcessBuilder(command));
            return true;
        } catch (IOException | BenchmarkFailure e) {
            return false;
        }
    }
}
