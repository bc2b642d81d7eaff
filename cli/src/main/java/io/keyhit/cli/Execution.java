package io.keyhit.cli;

import io.keyhit.cli.report.Report;
import io.keyhit.data.Limits;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.job.Job;
import io.keyhit.job.Key;
import io.keyhit.job.Strategy;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Defaults;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.Run;
import io.keyhit.run.RunStats;
import io.keyhit.run.StatsJson;
import io.keyhit.run.Summary;
import io.keyhit.storage.StreamOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** What {@code lookup} and {@code run} share: the options of a run, and all that is told during and after it. */
final class Execution implements Run.Listener {
    private static final int MOST_THREADS = 1024;

    /** The share of the heap that the budget may take. The rest is for the batches in flight and the collector. */
    private static final double HEAP_SHARE = 0.8;

    private final ParseResult arguments;
    private final Console console;
    private final boolean quiet;
    private final @Nullable Text statsFile;
    private final @Nullable Text reportFile;
    private final List<String> warnings = Collections.synchronizedList(new ArrayList<>());

    private @Nullable ProgressDisplay progress;
    private volatile @Nullable Run prepared;
    private volatile @Nullable Integer exitCode;
    private boolean hasTarget;

    Execution(ParseResult arguments, Console console) {
        this.arguments = arguments;
        this.console = console;
        this.quiet = arguments.hasMatchedOption("--quiet");
        this.statsFile = Options.text(arguments, "--stats");
        this.reportFile = Options.text(arguments, "--report");
    }

    static void describe(CommandSpec spec) {
        spec.addOption(Options.single(
                        "SIZE",
                        "The budget for caches, sorts and aggregates, such as 512m or 4g. Default: three fifths of the free memory.",
                        "--memory")
                .build());
        spec.addOption(
                Options.single("N", "Default: the usable cores.", "--threads").build());
        spec.addOption(Options.single(
                        "NAME",
                        "Use this for each lookup that it can serve and that names none: auto (default), cached, partitioned, merge, blocked, sparse, pushdown or reload.",
                        "--strategy")
                .completionCandidates(Key.STRATEGY.choices())
                .build());
        spec.addOption(Options.flag("Build the job's persistent caches again.", "--recache")
                .build());
        Folders.describeCaches(spec);
        spec.addOption(Options.single(
                        "FOLDER", "Where temporary files go. Default: TMPDIR, else the system's folder.", "--temp-dir")
                .build());
        spec.addOption(Options.single("FILE", "Write the run's figures as JSON, also after a failure.", "--stats")
                .build());
        spec.addOption(Options.single(
                        "FILE",
                        "Write one HTML page with the flow, the time by lookup and the missed keys, also after a failure.",
                        "--report")
                .build());
        spec.addOption(Options.single(
                        "TIME",
                        "The value of SYSDATE. Default: the run's start in the job's time_zone, or in UTC.",
                        "--now")
                .build());
        spec.addOption(
                Options.flag("Show only warnings and errors.", "-q", "--quiet").build());
        spec.addOption(Options.flag("Show the plan and each distinct SQL statement too.", "-v", "--verbose")
                .build());
        spec.addOption(Options.single("BYTES", "The size of a chunk, for tests.", "--chunk-size")
                .hidden(true)
                .build());
        spec.addOption(Options.single("BYTES", "The memory of a persistent cache, for tests.", "--segment-size")
                .hidden(true)
                .build());
    }

    /** Adds those of the options that are named, for a command that runs no job. */
    static void describeSome(CommandSpec spec, String... names) {
        CommandSpec all = CommandSpec.create();
        describe(all);
        for (String name : names) {
            spec.addOption(all.findOption(name).toBuilder().build());
        }
    }

    /** Makes the run of a job that was read from {@code inputs}. */
    Run prepare(Job job, Map<String, Text> parameters, Map<String, Text> parameterFile, @Nullable Text... inputs) {
        hasTarget = !job.targets().isEmpty();
        Run run = new Run(job, settings(parameters, parameterFile, inputs), this);
        return reportFile == null ? run : run.countingMissedKeys();
    }

    Settings settings(Map<String, Text> parameters, Map<String, Text> parameterFile, @Nullable Text... inputs) {
        Text strategy = Options.text(arguments, "--strategy");
        int threads = count("--threads", Runtime.getRuntime().availableProcessors(), MOST_THREADS);
        long memory = memory();
        GarbageLimit.setBudget(memory);
        return new Settings(
                threads,
                memory,
                strategy == null ? Strategy.AUTO : Strategy.named(strategy),
                arguments.hasMatchedOption("--recache")
                        || arguments.commandSpec().name().endsWith("cache"),
                Folders.of(arguments, console),
                count("--chunk-size", 0, Limits.ROW_BYTES),
                count("--segment-size", 0, Integer.MAX_VALUE),
                Options.text(arguments, "--now"),
                parameters,
                parameterFile,
                console.environment()::get,
                console.in(),
                console.out(),
                arguments.hasMatchedOption("--verbose") ? this::print : null,
                files(inputs),
                files(statsFile, reportFile));
    }

    private List<Settings.NamedFile> files(@Nullable Text... names) {
        List<Settings.NamedFile> files = new ArrayList<>();
        for (Text name : names) {
            if (name != null) {
                files.add(new Settings.NamedFile(name, console.resolve(name.value())));
            }
        }
        return files;
    }

    private int count(String option, int otherwise, int most) {
        Text given = Options.text(arguments, option);
        if (given == null) {
            return otherwise;
        }
        long count = given.value().matches("[0-9]{1,18}") ? Long.parseLong(given.value()) : 0;
        if (count < 1 || count > most) {
            throw given.place()
                    .mistake("this takes a whole number from 1 to " + most + ", not " + Wording.quote(given.value())
                            + ".");
        }
        return (int) count;
    }

    private long memory() {
        long most = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE);
        Text given = Options.text(arguments, "--memory");
        if (given == null) {
            return Defaults.memory(most);
        }
        Matcher size = Pattern.compile("([0-9]{1,15}(?:\\.[0-9]+)?) ?(?:([kmgt])i?)?b?")
                .matcher(given.value().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw given.place().mistake("write a size like 512m or 4g, not " + Wording.quote(given.value()) + ".");
        }
        int unit = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        long bytes = (long) (Double.parseDouble(size.group(1)) * (1L << (10 * unit)));
        if (bytes < 16 << 10) {
            throw given.place().mistake("the least is 16k. Write a size like 512m or 4g.");
        }
        if (bytes > most) {
            warning("--memory asks for more than this machine can spare, so the budget is " + Wording.bytes(most)
                    + ".");
        }
        return Math.min(bytes, most);
    }

    /** Prepares a run and executes it, and returns the exit code. */
    int run(Supplier<Run> preparation) {
        try (Signals signals = new Signals(this::conclude, () -> exitCode)) {
            Throwable failure = null;
            try {
                Run run = preparation.get();
                prepared = run;
                signals.watch(run);
                execute(run);
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                failure = signals.explain(e);
            }
            int code = conclude(failure);
            signals.ended();
            return code;
        }
    }

    /** Tells of a command that is wrong, also in the files that its {@code --stats} and {@code --report} name if those can be made out. */
    static int refuse(KeyhitException mistake, CommandLine line, String[] words, Console console) {
        line.getCommandSpec().parser().collectErrors(true);
        ParseResult understood = line.parseArgs(words);
        for (String option : List.of("--stats", "--report")) {
            if (understood.hasMatchedOption(option)
                    && understood.matchedOptionValue(option, "\uFFFD").contains("\uFFFD")) {
                return Failures.report(mistake, console);
            }
        }
        return new Execution(understood, console).conclude(mistake);
    }

    /** Tells how the run has ended, unless that has been told, and returns the exit code. */
    private synchronized int conclude(@Nullable Throwable failure) {
        if (exitCode == null) {
            Run run = prepared;
            exitCode = failure == null ? 0 : Failures.report(failure, console);
            if (failure == null && run != null && !quiet && run.purpose() != Run.Purpose.EXPLAIN) {
                console.err()
                        .print(
                                run.purpose() == Run.Purpose.RUN
                                        ? Summary.of(run.stats(), hasTarget)
                                        : Summary.ofCaches(run.stats()));
            }
            if (statsFile != null || reportFile != null) {
                writeSideFiles(run, exitCode, failure == null ? null : Failures.message(failure));
            }
        }
        return exitCode;
    }

    private void writeSideFiles(@Nullable Run run, int exit, @Nullable String error) {
        RunStats stats = run == null ? RunStats.none(0) : run.stats();
        if (statsFile != null) {
            write(statsFile, StatsJson.START, StatsJson.of(stats, exit, error), run, error);
        }
        if (reportFile != null) {
            Report report = new Report(stats, run == null ? null : run.flow(), List.copyOf(warnings), error);
            write(reportFile, Report.START, report.html(), run, error);
        }
    }

    private void execute(Run run) {

        try (ProgressDisplay display = console.terminal() && !quiet ? new ProgressDisplay(run, console.err()) : null) {
            progress = display;
            run.execute();
        } finally {
            progress = null;
        }
    }

    /** The run's own outcome stands: its files are in place, so its exit code must not invite a retry. */
    private void write(Text name, String start, byte[] content, @Nullable Run run, @Nullable String error) {
        try {
            SideFile file = new SideFile(name.value(), console.resolve(name.value()), start);
            // A job that failed its checks may have failed before it saw that this file is one of its own.
            if ((run != null && run.isPlanned()) || !file.wouldDestroy()) {
                file.write(content);
            }
        } catch (StreamOutput.ClosedPipe e) {
            // Nobody wants the figures.
        } catch (KeyhitException e) {
            if (error == null || !error.startsWith(name.place().toString())) {
                warning(e.getMessage());
            }
        }
    }

    @Override
    public void warning(String message) {
        warnings.add(message);
        print("warning: " + message);
    }

    @Override
    public void notice(String message) {
        if (!quiet) {
            print(message);
        }
    }

    @Override
    public boolean wantsPlan() {
        return arguments.hasMatchedOption("--verbose");
    }

    @Override
    public void detail(String line) {
        print(line);
    }

    private void print(String line) {
        if (progress == null) {
            console.err().println(line);
        } else {
            progress.println(line);
        }
    }
}
