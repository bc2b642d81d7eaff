package io.keyhit;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.job.OutputSpec;
import io.keyhit.job.Policies;
import io.keyhit.job.TargetSpec;
import io.keyhit.run.OpenJob;
import io.keyhit.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A source, its lookups and steps, and its targets: what a job file says.
 *
 * <pre>{@code
 * Figures figures = Job.from(Table.file(orders))
 *         .lookup("customer", Lookup.in(Table.file(customers)).match("customer_id"))
 *         .target(Target.file(enriched))
 *         .run();
 * }</pre>
 */
public final class Job extends Declaration<Job> {
    private final Path directory;
    private final @Nullable Path file;

    private Job(List<Node.Entry> entries, Path directory, @Nullable Path file) {
        super(entries);
        this.directory = directory;
        this.file = file;
    }

    @Override
    Job copyWith(List<Node.Entry> others) {
        return new Job(others, directory, file);
    }

    static Job empty() {
        return new Job(List.of(), Path.of("").toAbsolutePath(), null);
    }

    /** A job that reads this source. */
    public static Job from(Table source) {
        return empty().source(source);
    }

    /**
     * Reads a job file.
     *
     * @throws KeyhitException if it cannot be read, or is not YAML
     */
    public static Job load(Path file) {
        return of(JobReader.parse(file, file.toString()), JobReader.directoryOf(file), file);
    }

    /** Reads the text of a job file, whose paths are relative to a folder. */
    public static Job parse(String yaml, Path directory) {
        return of(JobReader.parse(yaml, "the job"), directory.toAbsolutePath(), null);
    }

    private static Job of(Node root, Path directory, @Nullable Path file) {
        if (!(root instanceof Node.Mapping mapping)) {
            throw root.place().mistake("a job is a mapping: lines of 'key: value'.");
        }
        return new Job(mapping.entries(), directory, file);
    }

    /** Reads this source, in the place of any other. */
    public Job source(Table source) {
        return with(Key.SOURCE, source);
    }

    /** Declares a lookup. Without steps, each is applied in the order declared. */
    public Job lookup(String name, Lookup lookup) {
        return withEntry(Key.LOOKUPS, name, lookup);
    }

    /** Adds steps. */
    public Job steps(Step... steps) {
        return withItems(Key.STEPS, steps);
    }

    /** Writes to these targets, in the place of any others. */
    public Job target(Target... targets) {
        return with(get(Key.TARGETS) == null ? Key.TARGET : Key.TARGETS, List.of(targets));
    }

    /** Writes the rejected rows to a file. */
    public Job rejects(Path rejects) {
        return with(Key.REJECTS, Target.file(rejects));
    }

    /** Declares a parameter with its default. {@link Options#parameter} gives it a value. */
    public Job parameter(String name, Object defaultValue) {
        Type type = JavaValues.typeOf(defaultValue);
        String typeName = type.isText()
                ? "text"
                : type == Type.INSTANT
                        ? "timestamp"
                        : type.isNumber() ? "number" : type.name().toLowerCase(Locale.ROOT);
        return withEntry(Key.PARAMETERS, name, Map.of(Key.TYPE, typeName, Key.DEFAULT, defaultValue));
    }

    /** Has a connection of that name take its sessions from a data source, whatever the job file says of it. */
    public Job connection(String name, DataSource database) {
        return withEntry(Key.CONNECTIONS, name, Map.of(Key.URL, database));
    }

    /** As {@link #run(Options)}, with the default options. */
    public Figures run() {
        return run(Options.defaults());
    }

    /** Starts the job and {@linkplain JobRun#await waits} for its end. */
    public Figures run(Options options) {
        try (JobRun run = start(options)) {
            return run.await();
        }
    }

    /**
     * Starts the job on threads of its own.
     *
     * @throws KeyhitException if its keys are wrong
     */
    public JobRun start(Options options) {
        io.keyhit.job.Job job = checked();
        for (TargetSpec target : job.targets()) {
            if (target.location() instanceof OutputSpec output && output.file() == null) {
                throw output.place().mistake("a program's job has no standard output. Give it a target.");
            }
        }
        return new JobRun(job, options.settings(written(), file, OutputStream.nullOutputStream()));
    }

    /** What a run would do and why, with advice, as {@code keyhit explain} prints it. */
    public String explain(Options options) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        new Run(checked(), options.settings(written(), file, text), new Log())
                .only(Run.Purpose.EXPLAIN)
                .execute();
        return text.toString(StandardCharsets.UTF_8);
    }

    /** Opens one of the job's lookups on its own, as {@link Lookup#open(Options, String...)} does. The job needs no source. */
    public OpenLookup open(String lookup, Options options, String... incoming) {
        Node declared = get(Key.LOOKUPS) instanceof Node.Mapping lookups ? Node.get(lookups.entries(), lookup) : null;
        Incoming keys = incoming.length > 0 || !(declared instanceof Node.Mapping mapping)
                ? new Incoming(List.of(incoming))
                : Incoming.ofTerms(Node.get(mapping.entries(), Key.MATCH.toString()));
        List<String> unwanted = Stream.of(Key.TARGET, Key.TARGETS, Key.EXPECT, Key.ON_BAD_ROW)
                .map(Key::toString)
                .toList();
        Job probing = copyWith(entries().stream()
                        .filter(entry -> !unwanted.contains(entry.key().text()))
                        .toList())
                .source(keys.table())
                .with(Key.STEPS, Step.lookup(lookup).with(Key.FOUND, OpenLookup.FOUND))
                // An open job writes nothing, so this only lets the policies reject.
                .with(Key.REJECTS, Map.of(Key.FILE, "-"));
        Log log = new Log();
        io.keyhit.job.Job job = probing.checked();
        boolean takesLastMatch = job.lookups().stream()
                .anyMatch(spec -> Names.same(spec.name().value(), lookup)
                        && spec.policies().onMultiple() == Policies.OnMultiple.LAST);
        return new OpenLookup(
                new OpenJob(job, options.caching().settings(written(), file, OutputStream.nullOutputStream()), log),
                keys,
                takesLastMatch,
                log);
    }

    private io.keyhit.job.Job checked() {
        return JobReader.read(written(), List.of(), directory);
    }

    Path directory() {
        return directory;
    }

    @Nullable
    Path file() {
        return file;
    }

    Node.Mapping written() {
        IdentityHashMap<Object, String> names = new IdentityHashMap<>();
        Job named = of(Nodes.namingDataSources(Nodes.of(this, "job"), names), directory, file);
        for (Map.Entry<Object, String> source : names.entrySet()) {
            named = named.connection(source.getValue(), (DataSource) source.getKey());
        }
        return new Node.Mapping(named.entries(), new Place("the job"));
    }
}
