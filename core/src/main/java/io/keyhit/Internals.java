package io.keyhit;

import io.keyhit.error.Messages;
import io.keyhit.job.Node;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.RunStats;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** What Keyhit's other modules need of the library. It is no part of the API, and may change in any version. */
public final class Internals {
    private Internals() {}

    /** Messages whose warnings are kept. */
    public interface Heard extends Messages {
        /** Those so far. */
        List<String> warnings();
    }

    /** What tells SLF4J of a run. */
    public static Heard log() {
        return new Log();
    }

    /** A job without any key. */
    public static Job emptyJob() {
        return Job.empty();
    }

    /** A job before any check. */
    public static Node.Mapping written(Job job) {
        return job.written();
    }

    /** What a job's paths are relative to. */
    public static Path directory(Job job) {
        return job.directory();
    }

    /** The file that a job was loaded from, if any. */
    public static List<Path> files(Job job) {
        Path file = job.file();
        return file == null ? List.of() : List.of(file);
    }

    /** The settings that some options come to for a job. */
    public static Settings settings(Options options, Job job) {
        return options.settings(job.written(), null, OutputStream.nullOutputStream());
    }

    /** A run's figures as a program gets them. */
    public static Figures figures(RunStats stats, List<String> warnings) {
        return Figures.of(stats, warnings);
    }
}
