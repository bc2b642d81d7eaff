package io.keyhit.benchmarks.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs other programs. */
final class Commands {
    static final Duration NO_LIMIT = Duration.ofDays(365);

    private static final int SECONDS_TO_CLEAN_UP = 5;

    private Commands() {}

    /** Returns what the program printed, or fails with that if its exit code is not 0. */
    static String run(String name, ProcessBuilder builder) throws IOException, InterruptedException {
        return runWithin(NO_LIMIT, name, builder).orElseThrow();
    }

    /** Like {@link #run}, but at the limit it stops the program and returns nothing. */
    static Optional<String> runWithin(Duration limit, String name, ProcessBuilder builder)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile("keyhit-benchmarks-", ".log");
        try {
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            if (!process.waitFor(limit.toMillis(), MILLISECONDS)) {
                stop(process);
                return Optional.empty();
            }
            String printed = new String(Files.readAllBytes(log), UTF_8).strip();
            if (process.exitValue() != 0) {
                throw new BenchmarkFailure(name + " ended with exit code " + process.exitValue() + "\n" + printed);
            }
            return Optional.of(printed);
        } finally {
            Files.delete(log);
        }
    }

    /** A wrapper such as GNU time is left to end with its child, so that the child cannot run on into the next run. */
    private static void stop(Process process) throws InterruptedException {
        List<ProcessHandle> children = process.descendants().toList();
        List<ProcessHandle> workers = children.isEmpty() ? List.of(process.toHandle()) : children;
        workers.forEach(ProcessHandle::destroy);
        if (!process.waitFor(SECONDS_TO_CLEAN_UP, SECONDS)) {
            workers.forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
    }
}
