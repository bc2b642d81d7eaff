package io.keyhit.plan.setup;

import io.keyhit.job.Strategy;
import io.keyhit.job.Text;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a run takes besides its job. Only {@code parameters} and {@code now} can change its rows.
 *
 * @param memory the budget in bytes
 * @param strategy for each lookup that it can serve and that names none
 * @param recaches whether the job's persistent caches are built again in any case
 * @param chunkBytes the size of a chunk of a file, or 0 to choose it
 * @param segmentBytes the most of a persistent cache that is in memory at a time, or 0 for its share of the budget
 * @param now the value of SYSDATE, or null for the run's start
 * @param parameters values that beat all others, by {@link Names#key}; each must be declared
 * @param parameterFile values that beat the defaults and the environment, by {@link Names#key}
 * @param statements hears each distinct SQL statement, on any thread
 * @param otherInputs files that the job must not write, such as its own
 * @param otherOutputs files that must not be any of the job's
 */
public record Settings(
        int threads,
        long memory,
        Strategy strategy,
        boolean recaches,
        Folders folders,
        int chunkBytes,
        int segmentBytes,
        @Nullable Text now,
        Map<String, Text> parameters,
        Map<String, Text> parameterFile,
        UnaryOperator<@Nullable String> environment,
        InputStream standardInput,
        OutputStream standardOutput,
        @Nullable Consumer<String> statements,
        List<NamedFile> otherInputs,
        List<NamedFile> otherOutputs) {
    /** Where persistent caches are kept, and temporary files. */
    public record Folders(Path caches, Path temporary) {}

    /** A file that the caller reads or writes itself. */
    public record NamedFile(Text name, Path path) {}
}
