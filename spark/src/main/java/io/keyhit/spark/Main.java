package io.keyhit.spark;

import io.keyhit.Internals;
import io.keyhit.Job;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Place;
import io.keyhit.job.Node;
import io.keyhit.job.ParameterArguments;
import io.keyhit.job.ParameterFile;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.JobFiles;
import io.keyhit.run.RunStats;
import io.keyhit.run.StatsJson;
import io.keyhit.run.Summary;
import io.keyhit.spark.run.Machine;
import io.keyhit.spark.write.WholeJob;
import io.keyhit.storage.AccessRights;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code spark-submit} starts. */
@Command(
        name = "spark-submit keyhit-spark.jar",
        sortOptions = false,
        description = "Runs a job on Spark. Each target, and the rejects, becomes a folder of part files.")
public final class Main implements Callable<Integer>, Messages {
    @CommandLine.Parameters(paramLabel = "JOB", description = "The job file, on the driver's disk.")
    private String job = "";

    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "A parameter's value. It beats the parameter file and the default.")
    private List<String> parameters = new ArrayList<>();

    @Option(
            names = "--param-file",
            paramLabel = "FILE",
            description = "An Informatica parameter file: $$$$NAME=value lines.")
    private @Nullable String parameterFile;

    @Option(
            names = "--param-section",
            paramLabel = "HEADING",
            description = "The heading in that file whose values beat its workflow's and those under [Global].")
    private @Nullable String parameterSection;

    @Option(names = "--now", paramLabel = "TIME", description = "The value of SYSDATE. Default: the run's start.")
    private @Nullable String now;

    @Option(
            names = "--stats",
            paramLabel = "FILE",
            description = "Write the run's figures as JSON to the driver's disk, also after a failure.")
    private @Nullable Path stats;

    @SuppressWarnings("UnusedVariable") // The parser reads it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    private final Supplier<SparkSession> session;
    private final PrintWriter err;
    private @Nullable WholeJob whole;

    private Main(Supplier<SparkSession> session, PrintWriter err) {
        this.session = session;
        this.err = err;
    }

    /** Exits as {@code keyhit run} does. */
    public static void main(String[] arguments) {
        int exitCode = run(
                arguments,
                () -> SparkSession.builder().getOrCreate(),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8));
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        // A cluster manager takes any call of exit for a failure.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    static int run(String[] arguments, Supplier<SparkSession> session, PrintWriter err) {
        Main main = new Main(session, err);
        CommandLine line = new CommandLine(main).setExpandAtFiles(false).setErr(err);
        return line.setParameterExceptionHandler((problem, words) -> {
                    boolean mayBeSecret = problem instanceof CommandLine.UnmatchedArgumentException stray
                            && stray.getUnmatched().stream()
                                    .anyMatch(word -> ParameterArguments.mayBeValue(word, List.of(words)));
                    // The options after the wrong one may name the file for the figures.
                    line.getCommandSpec().parser().collectErrors(true);
                    line.parseArgs(words);
                    return main.fail(KeyhitException.job(
                            mayBeSecret ? ParameterArguments.STRAY : problem.getMessage() + ". See --help."));
                })
                .execute(arguments);
    }

    @Override
    public Integer call() {
        try {
            requireStatsFree();
            Map<String, Text> given = ParameterArguments.read(parameters);
            Job loaded = Job.load(Path.of(job));
            WholeJob running = new WholeJob(
                    Internals.written(loaded),
                    Internals.directory(loaded),
                    parameterFile == null ? List.of(Path.of(job)) : List.of(Path.of(job), Path.of(parameterFile)),
                    this);
            whole = running;
            Map<String, Text> fromFile = parameterFile(Internals.written(loaded), given.keySet());
            running.run(
                    session.get(),
                    Machine.local().settings(now == null ? null : new Text(now, new Place("--now")), given, fromFile));
            writeStats(0, null);
            err.print(Summary.of(running.stats(), true));
            err.flush();
            return 0;
        } catch (KeyhitException e) {
            return fail(e);
        } catch (RuntimeException e) {
            LoggerFactory.getLogger("io.keyhit").debug("the run failed", e);
            return fail(KeyhitException.machine("the run failed, and nothing changed: " + e));
        }
    }

    private int fail(KeyhitException failure) {
        err.println("error: " + failure.getMessage());
        writeStats(failure.owner().exitCode(), failure.getMessage());
        return failure.owner().exitCode();
    }

    private Map<String, Text> parameterFile(Node written, Set<String> given) {
        if (parameterFile == null && parameterSection != null) {
            throw new Place("--param-section")
                    .mistake("this names a heading in a parameter file. Give that file with --param-file.");
        }
        return parameterFile == null
                ? Map.of()
                : ParameterFile.read(Path.of(parameterFile), parameterFile, parameterSection, written, given);
    }

    private void requireStatsFree() {
        if (stats != null) {
            JobFiles.requireWritable(stats.toString(), stats, new Place("--stats"));
        }
        try {
            if (stats != null && !isFree(stats)) {
                throw new Place("--stats")
                        .mistake(stats + " holds something other than a run's figures. Name another file.");
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + stats, e);
        }
    }

    /** Only earlier figures are written over, and so never one of the job's own files. */
    private static boolean isFree(Path file) throws IOException {
        if (!Files.exists(file)) {
            return true;
        }
        try (InputStream old = Files.newInputStream(file)) {
            String start = new String(old.readNBytes(64), StandardCharsets.UTF_8);
            return start.isEmpty()
                    || Pattern.compile(StatsJson.START).matcher(start).lookingAt();
        }
    }

    private void writeStats(int exit, @Nullable String error) {
        try {
            if (stats != null && isFree(stats) && !AccessRights.isReadOnly(stats)) {
                Files.write(stats, StatsJson.of(whole == null ? RunStats.none(0) : whole.stats(), exit, error));
            }
        } catch (IOException e) {
            warning("cannot write " + stats + ": " + KeyhitException.reason(e));
        }
    }

    @Override
    public void warning(String message) {
        err.println("warning: " + message);
    }

    @Override
    public void notice(String message) {
        err.println(message);
    }
}
