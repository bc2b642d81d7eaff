package io.keyhit.spark.run;

import io.keyhit.error.KeyhitException;
import io.keyhit.job.Strategy;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;

/**
 * What a plan has to work with on the driver or on an executor.
 *
 * @param folder for caches and temporary files
 */
public record Machine(int threads, long memory, Path folder) {
    private static final String MEMORY = "spark.keyhit.memory";
    /** Spark leaves two fifths of the heap to the program. */
    private static final double HEAP_SHARE = 0.3;

    /** All of this JVM's share. Spark removes the folder when the application ends. */
    public static Machine local() {
        Runtime runtime = Runtime.getRuntime();
        long share = (long) (runtime.maxMemory() * HEAP_SHARE);
        return new Machine(
                runtime.availableProcessors(),
                SparkEnv.get().conf().getSizeAsBytes(MEMORY, share),
                Path.of(SparkFiles.getRootDirectory()).toAbsolutePath());
    }

    /** The same with a new folder, which only this user can read. */
    Machine inNewFolder() {
        try {
            return new Machine(threads, memory, Files.createTempDirectory(folder, "keyhit-"));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write to " + folder + " (spark.local.dir)", e);
        }
    }

    void removeFolder() {
        FileUtils.deleteQuietly(folder.toFile());
    }

    /** The share of one of the tasks that run here at the same time. */
    Machine ofOneTask() {
        int tasks = SparkEnv.get().conf().getInt("spark.executor.cores", threads);
        return new Machine(1, memory / tasks, folder);
    }

    public Settings settings(@Nullable Text now, Map<String, Text> parameters, Map<String, Text> parameterFile) {
        return new Settings(
                threads,
                memory,
                Strategy.CACHED,
                false,
                new Settings.Folders(folder, folder),
                0,
                0,
                now,
                parameters,
                parameterFile,
                System::getenv,
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                null,
                List.of(),
                List.of());
    }
}
