package io.keyhit.spark.run;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.plan.Cut;
import io.keyhit.spark.rows.Parcels;
import java.io.Serializable;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Regroups rows by their keys as Keyhit encodes them, so that equal keys meet whatever Spark would make of their types,
 * spellings and letter case. A parcel's own key is its partition, and its place in the order of the table.
 */
final class Shuffle extends Partitioner {
    /** What one task holds for all partitions together, unless there are very many. */
    private static final int HELD_BYTES = 16 << 20;

    private static final int SMALLEST_PARCEL = 4 << 10;
    private static final int LARGEST_PARCEL = 256 << 10;

    private final int parts;
    private final long seed = new SecureRandom().nextLong();

    Shuffle(int parts) {
        this.parts = parts;
    }

    @Override
    public int numPartitions() {
        return parts;
    }

    @Override
    public int getPartition(Object key) {
        return (Integer) ((Tuple2<?, ?>) key)._1();
    }

    /** If it {@code keepsOrder}, each partition has its rows in the order that they had. */
    JavaRDD<byte[]> of(JavaRDD<Tuple2<Tuple2<Integer, Long>, byte[]>> parcels, boolean keepsOrder) {
        JavaPairRDD<Tuple2<Integer, Long>, byte[]> pairs = JavaPairRDD.fromJavaRDD(parcels);
        Comparator<Tuple2<Integer, Long>> order = (Comparator<Tuple2<Integer, Long>> & Serializable)
                (one, other) -> one._2().compareTo(other._2());
        return (keepsOrder ? pairs.repartitionAndSortWithinPartitions(this, order) : pairs.partitionBy(this)).values();
    }

    /** Packs one task's rows for their partitions. */
    final class Sender {
        private final Parcels format;
        private final String place;
        private final Consumer<Tuple2<Tuple2<Integer, Long>, byte[]>> out;
        private final Parcels.@Nullable Packer[] packers = new Parcels.Packer[parts];
        private final int parcelBytes = Math.max(SMALLEST_PARCEL, Math.min(LARGEST_PARCEL, HELD_BYTES / parts));
        private final int task = TaskContext.getPartitionId();
        private long position = (long) task << Integer.SIZE;

        Sender(Parcels format, String place, Consumer<Tuple2<Tuple2<Integer, Long>, byte[]>> out) {
            this.format = format;
            this.place = place;
            this.out = out;
        }

        /** Sends the rows that have keys. */
        void send(Batch batch, Cut.Keyed keyed) {
            long[] hashes = keyed.keys().hashes(seed);
            for (int i = 0; i < hashes.length; i++) {
                send(batch, keyed.rows().row(i), Math.floorMod(hashes[i], parts));
            }
        }

        /** Sends rows that may go anywhere. A repeated task must choose the same place, even if its rows come in another order. */
        void sendAnywhere(Batch batch, Selection rows) {
            for (int i = 0; i < rows.count(); i++) {
                send(batch, rows.row(i), task % parts);
            }
        }

        private void send(Batch batch, int row, int part) {
            Parcels.Packer packer = packers[part];
            if (packer == null) {
                packer = format.pack(place);
                packers[part] = packer;
            }
            packer.add(batch, row);
            if (packer.bytes() >= parcelBytes) {
                flush(part);
            }
        }

        private void flush(int part) {
            Parcels.Packer packer = packers[part];
            if (packer != null) {
                out.accept(new Tuple2<>(new Tuple2<>(part, position++), packer.finish()));
                packers[part] = null;
            }
        }

        void finish() {
            IntStream.range(0, parts).forEach(this::flush);
        }
    }
}
