package io.keyhit.spark;

import io.keyhit.Figures;
import io.keyhit.Internals;
import io.keyhit.Job;
import io.keyhit.Lookup;
import io.keyhit.Options;
import io.keyhit.Table;
import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Place;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import io.keyhit.plan.setup.Settings;
import io.keyhit.spark.run.Deployment;
import io.keyhit.spark.run.Machine;
import io.keyhit.spark.table.FrameTable;
import io.keyhit.spark.table.Written;
import io.keyhit.spark.write.WholeJob;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Keyhit on Spark: lookups on DataFrames, lookups as SQL functions, and whole jobs. It is immutable. A mistake is a {@link
 * KeyhitException}; one that an action on a DataFrame meets is the cause of Spark's own.
 *
 * <pre>{@code
 * Lookup customer = Lookup.in(KeyhitSpark.table(customers)).match("customer_id");
 * try (Enriched enriched = new KeyhitSpark(spark).lookup(orders, customer)) {
 *     enriched.rows().write().parquet("enriched");
 * }
 * }</pre>
 */
public final class KeyhitSpark {
    private static final String LOOKUP = "reference";

    private final SparkSession spark;
    private final Options options;

    /** Works in a session, which must not be one of Spark Connect. */
    public KeyhitSpark(SparkSession spark) {
        this(spark, Options.defaults());
    }

    private KeyhitSpark(SparkSession spark, Options options) {
        if (!(spark instanceof org.apache.spark.sql.classic.SparkSession)) {
            throw KeyhitException.job(
                    "Keyhit runs inside Spark's driver, so it cannot use a session of Spark Connect.");
        }
        this.spark = spark;
        this.options = options;
    }

    /** A DataFrame as a reference, or as a job's source. Its strings are untyped, as the text of a file is. */
    public static Table table(Dataset<Row> rows) {
        return Table.file().with(Key.FILE.toString(), supplied(rows));
    }

    private static Node supplied(Dataset<Row> rows) {
        return new Node.Supplied(
                new Location.Supplied("a DataFrame", new FrameTable.Opener(rows)), new Place("the DataFrame"));
    }

    /** As {@link Options#parameter}. */
    public KeyhitSpark parameter(String name, Object value) {
        return new KeyhitSpark(spark, options.parameter(name, value));
    }

    /** Gives {@code SYSDATE} a value other than the time at which a lookup or a job is started. */
    public KeyhitSpark now(LocalDateTime time) {
        return new KeyhitSpark(spark, options.now(time));
    }

    /** Applies a lookup to each row. Unless it says {@code partitioning: hash}, this reads its reference. */
    public Enriched lookup(Dataset<Row> rows, Lookup lookup) {
        return apply(rows, Internals.emptyJob().lookup(LOOKUP, lookup));
    }

    /** As {@link #lookup(Dataset, Lookup)}, with the lookup's keys in YAML. */
    public Enriched lookup(Dataset<Row> rows, Dataset<Row> reference, String yaml) {
        return lookup(rows, parse(reference, yaml));
    }

    private static Lookup parse(Dataset<Row> reference, String yaml) {
        Node written = JobReader.parse(yaml, "the lookup");
        if (!(written instanceof Node.Mapping keys)) {
            throw written.place().mistake("a lookup is a mapping: lines of 'key: value'.");
        }
        Lookup lookup = Lookup.in(table(reference));
        Set<String> seen = new HashSet<>(Set.of(Key.FILE.toString()));
        for (Node.Entry entry : keys.entries()) {
            if (!seen.add(Names.key(entry.key().text()))) {
                throw entry.key()
                        .place()
                        .mistake("the lookup has its " + entry.key().text() + " already.");
            }
            lookup = lookup.with(entry.key().text(), entry.value());
        }
        return lookup;
    }

    /** Takes rows through a job's lookups and steps, in the place of its source's own. Its targets and {@code expect} are left out. */
    public Enriched apply(Dataset<Row> rows, Job job) {
        Node.Mapping written = forRows(rows, job);
        io.keyhit.job.Job checked = JobReader.read(written, List.of(), Internals.directory(job));
        Internals.Heard log = Internals.log();
        return deploy(
                job, written, checked, log, deployment -> new Enriched(deployment, log, checked.rejects() != null));
    }

    private static Node.Mapping forRows(Dataset<Row> rows, Job job) {
        Node.Mapping written =
                Written.without(Internals.written(job), List.of(Key.TARGET, Key.TARGETS, Key.REJECTS, Key.EXPECT));
        Node empty = new Node.Mapping(List.of(), written.place());
        Node source = Written.placeless(Objects.requireNonNullElse(Written.get(written, Key.SOURCE), empty));
        written = Written.with(written, Key.SOURCE, Written.with(source, Key.FILE, supplied(rows)));
        // Rows that may be rejected take their own columns along through each shuffle.
        return Written.texts(written).anyMatch(text -> Names.same(text, "reject"))
                ? Written.with(written, Key.REJECTS, Written.with(empty, Key.FILE, "-"))
                : written;
    }

    private <T> T deploy(
            Job given, Node.Mapping written, io.keyhit.job.Job job, Messages log, Function<Deployment, T> use) {
        Deployment deployment = new Deployment(spark, written, job, settings(given), log);
        try {
            return use.apply(deployment);
        } catch (Throwable e) { // Spark throws checked exceptions that it does not declare.
            deployment.close();
            throw e;
        }
    }

    private Settings settings(Job job) {
        Settings given = Internals.settings(options, job);
        return Machine.local().settings(given.now(), given.parameters(), given.parameterFile());
    }

    /**
     * Reads a lookup's reference, and registers an SQL function that gives its returned column, or a struct of several.
     *
     * @param arguments the incoming names of its terms with their Spark types, as in {@code symbol STRING, day DATE}
     */
    public LookupFunction register(String name, String arguments, Lookup lookup) {
        Job job = Internals.emptyJob().lookup(name, lookup);
        Node.Mapping written = forRows(spark.createDataFrame(List.<Row>of(), StructType.fromDDL(arguments)), job);
        io.keyhit.job.Job checked = JobReader.read(written, List.of(), Internals.directory(job));
        LookupFunction.check(checked.lookups().get(0));
        return deploy(
                job, written, checked, Internals.log(), deployment -> new LookupFunction(spark, name, deployment));
    }

    /** As {@link #register(String, String, Lookup)}, with the lookup's keys in YAML. */
    public LookupFunction register(String name, String arguments, Dataset<Row> reference, String yaml) {
        return register(name, arguments, parse(reference, yaml));
    }

    /** Runs a whole job. Each target, and the rejects, becomes a folder of part files. */
    public Figures run(Job job) {
        Internals.Heard log = Internals.log();
        WholeJob whole = new WholeJob(Internals.written(job), Internals.directory(job), Internals.files(job), log);
        whole.run(spark, settings(job));
        return Internals.figures(whole.stats(), log.warnings());
    }
}
