package io.keyhit;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.job.Node;
import io.keyhit.job.ParameterFile;
import io.keyhit.job.Strategy;
import io.keyhit.job.Text;
import io.keyhit.job.Variables;
import io.keyhit.plan.setup.Defaults;
import io.keyhit.plan.setup.Settings;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a job is run or a lookup opened. It is immutable. Only parameters and the time can change any rows. */
public final class Options {
    private static final long LEAST_MEMORY = 16 << 10;

    private int threads = Runtime.getRuntime().availableProcessors();
    private long memory;
    private Strategy strategy = Strategy.AUTO;
    private boolean recaches;
    private Path cacheFolder = Path.of(Defaults.cacheFolder(System.getenv()));
    private Path temporaryFolder = Path.of(Defaults.temporaryFolder(System.getenv()));
    private @Nullable Text now;
    private final Map<String, Text> parameters = new HashMap<>();

    private Options() {}

    /** Those of the command line, except that the budget is at most half of the heap. */
    public static Options defaults() {
        return new Options();
    }

    private Options changed(Consumer<Options> change) {
        Options copy = new Options();
        copy.threads = threads;
        copy.memory = memory;
        copy.strategy = strategy;
        copy.recaches = recaches;
        copy.cacheFolder = cacheFolder;
        copy.temporaryFolder = temporaryFolder;
        copy.now = now;
        copy.parameters.putAll(parameters);
        change.accept(copy);
        return copy;
    }

    /** Runs, or loads a reference, on that many threads rather than on all cores. */
    public Options threads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + count);
        }
        return changed(copy -> copy.threads = count);
    }

    /** Sets the budget for caches and buffers, which are on the heap. What does not fit goes through the disk. */
    public Options memory(long bytes) {
        if (bytes < LEAST_MEMORY) {
            throw new IllegalArgumentException("memory is in bytes, and at least " + LEAST_MEMORY + ", not " + bytes);
        }
        return changed(copy -> copy.memory = bytes);
    }

    /** Uses a strategy such as {@code sparse} for each lookup that it can serve and that names none. */
    public Options strategy(String name) {
        return changed(copy -> copy.strategy = Strategy.named(new Text(name, new Place("the option strategy"))));
    }

    /** Builds the persistent caches again. */
    public Options recache() {
        return changed(copy -> copy.recaches = true);
    }

    /** Keeps persistent caches in this folder. */
    public Options cacheFolder(Path folder) {
        return changed(copy -> copy.cacheFolder = folder);
    }

    /** Puts temporary files in this folder. */
    public Options temporaryFolder(Path folder) {
        return changed(copy -> copy.temporaryFolder = folder);
    }

    /** Gives {@code SYSDATE} a value other than the run's start. */
    public Options now(LocalDateTime time) {
        return changed(copy -> copy.now = new Text(JavaValues.text(time), new Place("the option now")));
    }

    /** Gives a value to a declared parameter, or to a <code>${NAME}</code> of the job in the place of the environment's. */
    public Options parameter(String name, Object value) {
        Place place = new Place("the option parameter " + name);
        return changed(copy -> copy.parameters.put(
                Names.key(ParameterFile.withoutDollars(name)), new Text(JavaValues.text(value, place), place)));
    }

    /** Left to itself the planner might ask a database key by key, in a transaction that lasts as long as the lookup is open. */
    Options caching() {
        return strategy == Strategy.AUTO ? changed(copy -> copy.strategy = Strategy.CACHED) : this;
    }

    Settings settings(Node job, @Nullable Path jobFile, OutputStream output) {
        // Like those of a parameter file, the values of variables need not be declared. Any other name must be.
        Map<String, Text> variables = new HashMap<>(parameters);
        variables.keySet().retainAll(Variables.in(job));
        Map<String, Text> others = new HashMap<>(parameters);
        others.keySet().removeAll(variables.keySet());
        return new Settings(
                threads,
                memory > 0 ? memory : Defaults.memory(Runtime.getRuntime().maxMemory() / 2),
                strategy,
                recaches,
                new Settings.Folders(cacheFolder.toAbsolutePath(), temporaryFolder.toAbsolutePath()),
                0,
                0,
                now,
                others,
                variables,
                System::getenv,
                InputStream.nullInputStream(),
                output,
                Log.statements(),
                jobFile == null
                        ? List.of()
                        : List.of(new Settings.NamedFile(new Text(jobFile.toString(), new Place("the job")), jobFile)),
                List.of());
    }
}
