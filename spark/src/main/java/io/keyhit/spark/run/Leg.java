package io.keyhit.spark.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Type;
import io.keyhit.plan.Cut;
import io.keyhit.plan.LookupPlan;
import io.keyhit.run.OpenJob;
import io.keyhit.spark.rows.Parcels;
import io.keyhit.spark.rows.Pump;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.spark.table.SpreadTable;
import io.keyhit.table.Table;
import io.keyhit.table.file.RejectsFile;
import io.keyhit.value.Schema;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import scala.Tuple2;

/**
 * The steps of a job between two of its cuts, as a task runs them. Leg 0 starts at the source, and the last one ends at
 * the targets. What an earlier leg rejects travels on with the rows, so that only the last writes anything.
 *
 * @param lookup the index of the partitioned lookup that it starts with, or -1
 * @param isNumbered see {@link SpreadTable#isNumbered}
 */
record Leg(Shipment shipment, int index, int lookup, boolean hasRejects, boolean isNumbered, Ledger ledger)
        implements Serializable {
    private static final int ROWS = 0;
    private static final int REJECTS = 1;

    /** Runs leg 0. After a {@code coalesce} or a {@code union}, a partition's number is not that of its task. */
    <T> Iterator<T> fromSource(int partition, Iterator<Batch> batches, Outlet.Opener<T> opener) {
        Task<T> task = new Task<>(partition, open(-1, Collections.emptyIterator()), opener);
        return new Pump<>(batches, task.ready, task.channel::push, task::finish);
    }

    /** Runs a later leg, on the parcels of one partition and those of its reference. */
    <T> Iterator<T> fromCut(
            int partition, Iterator<byte[]> parcels, Iterator<byte[]> reference, Outlet.Opener<T> opener) {
        Task<T> task = new Task<>(partition, open(lookup, reference), opener);
        Parcels rows = rowsAt(task.job.cuts(), index - 1);
        Parcels rejects = rejects();
        return new Pump<>(
                parcels,
                task.ready,
                parcel -> {
                    if (rows.made(parcel)) {
                        task.channel.push(rows.unpack(parcel));
                    } else {
                        task.rejects.accept(rejects.unpack(parcel));
                    }
                },
                task::finish);
    }

    private Shipment.Opened open(int partitioned, Iterator<byte[]> reference) {
        Shipment.Opened opened = shipment.open(partitioned, reference);
        Tasks.atEnd(opened::close);
        return opened;
    }

    private List<Cut> cutsOfAnotherPlan() {
        return open(-1, Collections.emptyIterator()).job().cuts();
    }

    private final class Task<T> {
        final Queue<T> ready = new ArrayDeque<>();
        final OpenJob job;
        final Outlet outlet;
        final OpenJob.Channel channel;
        Consumer<Batch> rejects = batch -> {};
        private final int partition;
        private final Shipment.Opened opened;
        private final List<Cut> cuts;
        private int targets;

        Task(int partition, Shipment.Opened opened, Outlet.Opener<T> opener) {
            this.partition = partition;
            this.opened = opened;
            this.job = opened.job();
            this.cuts = job.cuts();
            this.outlet = opener.open(job, ready::add);
            this.channel = job.newChannel(
                    index == 0 ? null : cuts.get(index - 1),
                    index == cuts.size() ? null : cuts.get(index),
                    this::receiver);
        }

        private Consumer<Batch> receiver(Schema columns, boolean isRejects) {
            Consumer<Batch> receiver = outlet.receiver(isRejects ? Outlet.REJECTS : targets++, columns);
            rejects = isRejects ? receiver : rejects;
            return receiver;
        }

        void finish() {
            channel.finish();
            outlet.finish();
            // A lookup in several steps has its reference in each of their legs, but counts it once.
            Predicate<LookupPlan> isOwn =
                    plan -> cuts.stream().map(Cut::lookup).toList().indexOf(plan.name()) == index - 1 && index > 0;
            ledger.add(new Ledger.Entry(index, partition, Counts.of(job, isOwn)));
            opened.close();
        }
    }

    /** No row is rejected after an aggregate, and none then has the source's columns. */
    private Parcels rowsAt(List<Cut> cuts, int cut) {
        boolean mayBeRejected = hasRejects && cuts.stream().limit(cut).allMatch(earlier -> earlier.lookup() != null);
        return new Parcels(
                ROWS,
                cuts.get(cut).columns().types(),
                mayBeRejected ? shipment.source().schema().types() : List.of());
    }

    private Parcels rejects() {
        List<Type> types = RejectsFile.schema(shipment.source().schema()).types();
        List<Type> asRead = shipment.source().schema().types();
        IntStream.range(0, asRead.size()).forEach(i -> types.set(i, asRead.get(i)));
        return new Parcels(REJECTS, types, List.of());
    }

    /** Sends its rows on to the next leg. */
    Outlet.Opener<Tuple2<Tuple2<Integer, Long>, byte[]>> sending(Shuffle shuffle) {
        return (job, out) -> {
            // A key may come from a call of another lookup, whose probes only the next leg is to count.
            List<Cut> cuts = cutsOfAnotherPlan();
            Cut cut = cuts.get(index);
            String place = SpreadTable.place(shipment.source().name(), isNumbered || index > 0);
            Shuffle.Sender rows = shuffle.new Sender(rowsAt(cuts, index), place, out);
            Shuffle.Sender rejected = shuffle.new Sender(rejects(), place, out);
            return new Outlet() {
                @Override
                public Consumer<Batch> receiver(int output, Schema columns) {
                    if (output == Outlet.REJECTS) {
                        return batch ->
                                rejected.sendAnywhere(Batch.scratch(batch.columns(), batch.size()), batch.rows());
                    }
                    return batch -> {
                        Cut.Keyed keyed = cut.keys(batch);
                        rows.send(batch, keyed);
                        if (keyed.rows().count() < batch.rows().count()) {
                            rows.sendAnywhere(
                                    batch,
                                    batch.rows().where(row -> !keyed.rows().has(row)));
                        }
                    };
                }

                @Override
                public void finish() {
                    rows.finish();
                    rejected.finish();
                }
            };
        };
    }

    /** Sends one partition of the reference that it starts with. Rows that could match nothing stay behind. */
    Iterator<Tuple2<Tuple2<Integer, Long>, byte[]>> sendReference(
            Iterator<Batch> batches, boolean hasNumbers, Shuffle shuffle) {
        Table reference = requireNonNull(shipment.partitioned().get(lookup));
        Queue<Tuple2<Tuple2<Integer, Long>, byte[]>> ready = new ArrayDeque<>();
        Shuffle.Sender sender = shuffle
        .new Sender(Shipment.parcelsOf(reference), SpreadTable.place(reference.name(), hasNumbers), ready::add);
        List<Cut.Keyed> keys = new ArrayList<>();
        OpenJob.Channel keying =
                new OpenJob.Channel(cutsOfAnotherPlan().get(index - 1).referenceKeys(keys::add));
        return new Pump<>(
                batches,
                ready,
                batch -> {
                    keying.push(batch);
                    keys.forEach(keyed -> sender.send(batch, keyed));
                    keys.clear();
                },
                sender::finish);
    }
}
