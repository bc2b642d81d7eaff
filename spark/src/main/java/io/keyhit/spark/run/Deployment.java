package io.keyhit.spark.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.cache.RememberedTable;
import io.keyhit.data.Batch;
import io.keyhit.error.Messages;
import io.keyhit.job.Job;
import io.keyhit.job.Key;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Node;
import io.keyhit.job.Partitioning;
import io.keyhit.job.Policies;
import io.keyhit.plan.Cut;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.OpenJob;
import io.keyhit.run.RunStats;
import io.keyhit.run.Warnings;
import io.keyhit.spark.rows.RowMaker;
import io.keyhit.spark.rows.SparkColumn;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.spark.table.JobTables;
import io.keyhit.spark.table.SharedFolder;
import io.keyhit.spark.table.SpreadTable;
import io.keyhit.spark.table.Written;
import io.keyhit.table.Table;
import io.keyhit.table.file.RejectsFile;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A job on the driver: bound to its tables, and then shipped with its caches. Closing it frees those. */
public final class Deployment implements AutoCloseable {
    /** A DataFrame's rows leave only when their batch is done, and any of them may have very many matches. */
    private static final int MULTIPLIED_ROWS_A_BATCH = 32;

    private final SparkSession spark;
    private final Job job;

    private final long start = System.nanoTime();
    private final PortableJob portable;
    private final JobTables tables;
    private final Map<Integer, SpreadTable> partitioned = new HashMap<>();
    private final List<Schema> targets = new ArrayList<>();
    private final Ledger ledger = new Ledger();
    private final SpreadTable source;
    private final List<Cut> cuts;
    private @Nullable Machine machine;
    private @Nullable OpenJob bound;
    private @Nullable Shipped shipped;
    private @Nullable LastLeg lastLeg;
    private boolean closed;

    /** What is left of the driver's plan once it has built the caches. */
    private record Shipped(Shipment shipment, RunStats stats, Counts counts) {}

    /** The rows as they come to the last leg. */
    private interface LastLeg {
        <T> JavaRDD<T> into(Outlet.Opener<T> opener);
    }

    /** Finds every mistake in the job that the tables' first rows can show. */
    public Deployment(SparkSession spark, Node.Mapping written, Job job, Settings settings, Messages messages) {
        Refusals.check(job);
        this.spark = spark;
        this.job = job;

        this.tables = new JobTables(spark, job, settings);
        try {
            this.portable = PortableJob.of(written, job, settings);
            this.source =
                    tables.spread(requireNonNull(Written.get(written, Key.SOURCE)), job.source(), "the source", false);
            this.machine = Machine.local().inNewFolder();
            List<Node.Entry> lookups = Written.entries(Written.get(written, Key.LOOKUPS));
            this.bound =
                    portable.bind(source, index -> reference(lookups.get(index).value(), index), machine, messages);
            this.cuts = bound.cuts();
            bound.newChannel((columns, isRejects) -> {
                targets.addAll(isRejects ? List.of() : List.of(columns));
                return batch -> {};
            });
        } catch (Throwable e) { // Spark throws checked exceptions that it does not declare.
            leaveDriver();
            throw e;
        }
    }

    private Table reference(Node written, int index) {
        LookupSpec lookup = job.lookups().get(index);
        String name = "the DataFrame of lookup " + lookup.name();
        if (lookup.partitioning() == Partitioning.ENTIRE) {
            return tables.whole(written, lookup.reference(), name);
        }
        SpreadTable table = tables.spread(written, lookup.reference(), name, true);
        partitioned.put(index, table);
        return table;
    }

    public JobTables tables() {
        return tables;
    }

    public SpreadTable source() {
        return source;
    }

    /** The columns of a target, or of the rejects. */
    public List<Column> columns(int output) {
        if (output != Outlet.REJECTS) {
            return targets.get(output).columns();
        }
        List<Column> all = RejectsFile.schema(source.schema()).columns();
        return source.schema()
                .plus(all.subList(source.schema().size(), all.size()))
                .columns();
    }

    /** Builds the caches and broadcasts them, the first time that it is called. */
    public Shipment ship() {
        if (shipped == null) {
            OpenJob plan = requireNonNull(bound);
            try {
                plan.loadPersistent();
                Map<Integer, RememberedTable> remembered = new HashMap<>();
                partitioned.forEach((index, table) -> remembered.put(index, RememberedTable.of(table, List.of())));
                CacheFiles caches = CacheFiles.of(
                        requireNonNull(machine).folder(), JavaSparkContext.fromSparkContext(spark.sparkContext()));
                shipped = new Shipped(
                        new Shipment(
                                UUID.randomUUID(), portable, RememberedTable.of(source, List.of()), remembered, caches),
                        plan.stats(),
                        Counts.of(plan, LookupPlan::isPersistent));
            } finally {
                leaveDriver();
            }
        }
        return shipped.shipment();
    }

    private void leaveDriver() {
        if (bound != null) {
            bound.close();
            bound = null;
        }
        tables.close();
        if (machine != null) {
            machine.removeFolder();
        }
    }

    /** What the tasks of the last leg make of their rows. All such RDDs share the shuffles before it. */
    public <T> JavaRDD<T> rows(Outlet.Opener<T> opener) {
        if (lastLeg == null) {
            lastLeg = Tasks.await(this::legs);
        }
        return lastLeg.into(opener);
    }

    private LastLeg legs() {
        ship();
        spark.sparkContext().register(ledger);
        boolean multiplies =
                job.lookups().stream().anyMatch(lookup -> lookup.policies().onMultiple() == Policies.OnMultiple.ALL);
        JavaRDD<Batch> batches = source.batches(multiplies ? MULTIPLIED_ROWS_A_BATCH : Integer.MAX_VALUE);
        // Even a table of no rows gives a file with a header.
        JavaRDD<Batch> some = batches.getNumPartitions() > 0 ? batches : none(1);
        Leg leg = leg(0, -1);
        LastLeg last = fromSource(leg, some);
        for (Cut cut : cuts) {
            Shuffle shuffle =
                    new Shuffle(cut.isTotal() ? 1 : spark.sessionState().conf().numShufflePartitions());
            // A group is spelled as its first row is.
            JavaRDD<byte[]> rows = shuffle.of(last.into(leg.sending(shuffle)), cut.lookup() == null);
            leg = leg(
                    leg.index() + 1,
                    job.lookups().stream()
                            .map(lookup -> lookup.name().value())
                            .toList()
                            .indexOf(cut.lookup()));
            last = fromCut(leg, rows, leg.lookup() < 0 ? none(shuffle.numPartitions()) : referenceOf(leg, shuffle));
        }
        return last;
    }

    private <T> JavaRDD<T> none(int partitions) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(List.of(), partitions);
    }

    private Leg leg(int index, int lookup) {
        return new Leg(ship(), index, lookup, job.rejects() != null, source.isNumbered(), ledger);
    }

    private JavaRDD<byte[]> referenceOf(Leg leg, Shuffle shuffle) {
        SpreadTable table = requireNonNull(partitioned.get(leg.lookup()));
        boolean isNumbered = table.isNumbered();
        return shuffle.of(
                table.batches(Integer.MAX_VALUE).mapPartitions(rows -> leg.sendReference(rows, isNumbered, shuffle)),
                true);
    }

    private static LastLeg fromSource(Leg leg, JavaRDD<Batch> batches) {
        return new LastLeg() {
            @Override
            public <T> JavaRDD<T> into(Outlet.Opener<T> opener) {
                return run(leg, batches, opener);
            }
        };
    }

    private static LastLeg fromCut(Leg leg, JavaRDD<byte[]> rows, JavaRDD<byte[]> reference) {
        return new LastLeg() {
            @Override
            public <T> JavaRDD<T> into(Outlet.Opener<T> opener) {
                return run(leg, rows, reference, opener);
            }
        };
    }

    // These two are static so that their closures hold nothing but their arguments.
    private static <T> JavaRDD<T> run(Leg leg, JavaRDD<Batch> batches, Outlet.Opener<T> opener) {
        return batches.mapPartitionsWithIndex((partition, rows) -> leg.fromSource(partition, rows, opener), false);
    }

    private static <T> JavaRDD<T> run(
            Leg leg, JavaRDD<byte[]> rows, JavaRDD<byte[]> reference, Outlet.Opener<T> opener) {
        return rows.zipPartitions(
                        reference, (own, part) -> List.of(List.of(own, part)).iterator())
                .mapPartitionsWithIndex(
                        (partition, zipped) -> {
                            List<Iterator<byte[]>> sides = zipped.next();
                            return leg.fromCut(partition, sides.get(0), sides.get(1), opener);
                        },
                        false);
    }

    /** A target, or the rejects, as a DataFrame. */
    public Dataset<Row> frame(int output) {
        return frame(output, null);
    }

    /** The same for writing to a folder, which each task first checks that it shares with the driver. */
    public Dataset<Row> frame(int output, @Nullable SharedFolder folder) {
        StructType schema = SparkColumn.struct(columns(output));
        JavaRDD<InternalRow> rows = rows((plan, out) -> (each, columns) -> {
            if (each != output) {
                return batch -> {};
            }
            if (folder != null) {
                folder.requireVisible();
            }
            RowMaker maker = new RowMaker(schema);
            return batch -> maker.make(batch.columns(), batch.rows(), out);
        });
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(rows.rdd(), schema, false);
    }

    private Counts counts(Shipped done) {
        return ledger.value().stream().reduce(done.counts(), Counts::plus);
    }

    /** The figures of the partitions that have been computed to their end, each once. */
    public RunStats stats() {
        double seconds = (System.nanoTime() - start) / 1e9;
        return shipped == null ? RunStats.none(seconds) : counts(shipped).stats(shipped.stats(), seconds);
    }

    /** What those partitions give cause to warn of. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        List<Counts.OfLookup> lookups =
                shipped == null ? List.of() : counts(shipped).lookups();
        for (int i = 0; i < lookups.size(); i++) {
            if (lookups.get(i).several() > 0) {
                String name = requireNonNull(shipped).stats().lookups().get(i).name();
                warnings.add(Warnings.ofSeveral(
                        name, lookups.get(i).several(), lookups.get(i).example()));
            }
        }
        return warnings;
    }

    @Override
    public void close() {
        leaveDriver();
        if (shipped != null && !closed) {
            closed = true;
            SharedCaches.close(shipped.shipment().id());
            if (!spark.sparkContext().isStopped()) {
                shipped.shipment().caches().withdraw();
            }
        }
    }
}
