package io.keyhit.spark.table;

import io.keyhit.data.Batch;
import io.keyhit.data.Type;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Operator;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.bind.RowRules;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.rows.Parcels;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.step.Derive;
import io.keyhit.step.Settler;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Lineage;
import io.keyhit.value.Sample;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** A table that Spark reads in partitions, as the driver knows it. Its order is that of its partitions and their rows. */
public abstract class SpreadTable implements Table {

    private final String name;
    private final BitSet demanded = new BitSet();
    private final List<Sample> samples = new ArrayList<>();
    private @Nullable List<Batch> head;

    SpreadTable(String name) {
        this.name = name;
    }

    /**
     * Its rows, once the job is bound. Bad ones come with their errors, and a column that nothing demands is NULL.
     *
     * @param mostRows a wish for the size of a batch
     */
    public abstract JavaRDD<Batch> batches(int mostRows);

    /** Sees that each later computation of its {@link #batches} gives the same rows, as that of files does anyway. */
    public void holdRows() {}

    /** Its first {@link Sample#ROWS} rows or more, in buffers of their own. Only the untyped columns matter. */
    abstract List<Batch> readHead();

    /** Whether its rows are numbered as a whole, rather than in each partition. */
    public abstract boolean isNumbered();

    /** What messages say of where a row of this thread's task is, when its line is no longer known. */
    public static String place(String name, boolean isNumbered) {
        return isNumbered ? name : "partition " + TaskContext.getPartitionId() + " of " + name;
    }

    /** Describes the next column. Types are inferred here, once, so that all partitions agree. */
    final Column column(String column, Type type, char decimalMark, Lineage.@Nullable Foreign foreign) {
        int position = samples.size();
        samples.add(new Sample(new Head(), position, column, decimalMark));
        return new Column(
                column,
                type,
                type == Type.UNTYPED ? List.of(samples.get(position)) : List.of(),
                new Lineage(() -> demanded.set(position), false, foreign));
    }

    final BitSet demanded() {
        return (BitSet) demanded.clone();
    }

    private final class Head implements Sample.Head {
        @Override
        public @Nullable Batch batch(int index) {
            if (head == null) {
                head = Tasks.await(SpreadTable.this::readHead);
            }
            return index < head.size() ? head.get(index) : null;
        }

        @Override
        public List<Sample> samples() {
            return samples;
        }
    }

    @Override
    public final String name() {
        return name;
    }

    /** Brings the rows of a reference to the driver, a partition at a time. */
    @Override
    public final Chunks scan() {
        Parcels parcels = new Parcels(0, schema().types(), List.of());
        Iterator<byte[]> packed = onWorker(() ->
                packed(batches(Integer.MAX_VALUE), parcels, name, isNumbered()).toLocalIterator());
        return lane -> {
            byte[] parcel = onWorker(() -> Optional.ofNullable(packed.hasNext() ? packed.next() : null))
                    .orElse(null);
            return parcel == null ? null : () -> parcels.unpack(parcel);
        };
    }

    /** Spark finds a closure's class through the thread, and Keyhit's workers do not inherit their class loader. */
    private static <T> T onWorker(Supplier<T> jobs) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(SpreadTable.class.getClassLoader());
        try {
            return Tasks.await(jobs);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static JavaRDD<byte[]> packed(JavaRDD<Batch> batches, Parcels parcels, String name, boolean isNumbered) {
        return batches.map(batch -> {
            Parcels.Packer packer = parcels.pack(place(name, isNumbered));
            Operator packing = Sink.asOperator((sound, lane) -> {
                for (int i = 0; i < sound.rows().count(); i++) {
                    packer.add(sound, sound.rows().row(i));
                }
            });
            Settler settler = RowRules.ofReference().settler("", "");
            new OpenJob.Channel(new Derive(List.of(), settler, packing)).push(batch);
            return packer.finish();
        });
    }

    @Override
    public final void close() {}
}
