package io.keyhit.index;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.flow.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Builds an {@link Index} on many threads. Rows are stored as they come, and a few words about each are noted by the
 * partition of its key. Then each partition, small enough for the processor's cache, is built on its own.
 */
public final class IndexBuilder {
    private static final int ROWS_A_PARTITION = 16_384;
    static final int MOST_PARTITION_BITS = 8;
    private static final int UNKNOWN_SIZE_BITS = 6;

    // The words noted for a row. The codes of its bounds follow, then the provisional one of its order.
    static final int HASH = 0;
    static final int KEY_ADDRESS = 1;
    static final int FIRST_CODE = 2;

    /** The notes on one batch, sorted by partition. */
    private record Block(long chunk, long[][] notes, int[] partitionStarts) implements Comparable<Block> {
        @Override
        public int compareTo(Block other) {
            return Long.compare(chunk, other.chunk);
        }
    }

    private final IndexShape shape;
    private final RowStore store;
    private final Pages scratch;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final int partitionBits;
    private final int noteCount;

    private final long[] partitionRows;
    private final List<Block> blocks = new ArrayList<>();
    private long rows;

    /** The estimate is -1 if there is none. */
    public IndexBuilder(IndexShape shape, RowStore store, long estimatedRows) {
        this.shape = shape;
        this.store = store;
        this.scratch = store.pages().sibling();

        int fitting = Long.SIZE - Long.numberOfLeadingZeros(estimatedRows / ROWS_A_PARTITION);
        this.partitionBits = estimatedRows < 0 ? UNKNOWN_SIZE_BITS : Math.min(MOST_PARTITION_BITS, fitting);
        this.partitionRows = new long[1 << partitionBits];
        this.noteCount = FIRST_CODE + shape.bounds().size() + (shape.order().isEmpty() ? 0 : 1);
    }

    /** The values of one batch of the reference, indexed like it. */
    public record Columns(Vector[] keys, Vector[] bounds, Vector[] order, Vector[] stored) {}

    /** Adds the selected rows of a chunk. Chunks may come in any order, and the batches of one come in theirs. */
    public void add(Selection selected, Columns columns, long chunk) {

        Keys keys = KeyEncoder.encode(columns.keys(), selected);
        long[][] notes = new long[noteCount][];
        notes[HASH] = keys.hashes(seed);
        notes[KEY_ADDRESS] = store.store(keys, columns.stored(), selected);
        for (int i = 0; i < shape.bounds().size(); i++) {
            notes[FIRST_CODE + i] = codes(shape.bounds().get(i).encode(columns.bounds()[i], selected), store.pages());
        }
        if (!shape.order().isEmpty()) {
            notes[noteCount - 1] = codes(KeyEncoder.encode(columns.order(), shape.order(), selected), scratch);
        }
        scratch.charge((long) noteCount * selected.count() * Long.BYTES);
        add(partition(chunk, notes));
    }

    private synchronized void add(Block block) {
        blocks.add(block);
        rows += block.notes()[HASH].length;
        for (int partition = 0; partition < partitionRows.length; partition++) {
            partitionRows[partition] += block.partitionStarts()[partition + 1] - block.partitionStarts()[partition];
        }
        if (rows > RangeGroup.MOST_ROWS) {
            throw new MemoryBudget.Exceeded(
                    "a cache in memory is limited to " + Wording.count(RangeGroup.MOST_ROWS, "row") + ".");
        }
    }

    /** Whether it has so many rows that a few more batches could take it past its limit. */
    public synchronized boolean isFull() {
        return rows > RangeGroup.MOST_ROWS / 2;
    }

    /** About the most memory that indexing the rows so far will take, besides the rows themselves. */
    public synchronized long bytesBesideRows() {
        long largest = 0;
        for (long count : partitionRows) {
            largest = Math.max(largest, count);
        }
        return scratch.bytes()
                + rows * indexBytesARow(shape)
                + 2 * largest * PartitionBuilder.scratchBytesARow(noteCount);
    }

    /** About what a row takes in slots and groups. */
    public static int indexBytesARow(IndexShape shape) {
        return 2 * Long.BYTES
                + (shape.bounds().isEmpty()
                        ? 0
                        : RangeGroup.entryBytes(shape.bounds().size() + 2));
    }

    private static long[] codes(Keys keys, Pages pages) {
        long[] codes = new long[keys.count()];
        try (Pages.Appender appender = pages.appender()) {
            for (int i = 0; i < codes.length; i++) {
                codes[i] = OrderCodes.provisional(keys, i, appender);
            }
        }
        return codes;
    }

    private Block partition(long chunk, long[][] notes) {
        long[] hashes = notes[HASH];
        int[] starts = new int[(1 << partitionBits) + 2];
        for (long hash : hashes) {
            starts[Index.partition(hash, partitionBits) + 2]++;
        }
        for (int i = 2; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        int[] places = new int[hashes.length];
        for (int i = 0; i < places.length; i++) {
            places[i] = starts[Index.partition(hashes[i], partitionBits) + 1]++;
        }
        long[][] sorted = new long[notes.length][hashes.length];
        for (int note = 0; note < notes.length; note++) {
            scatter(notes[note], places, sorted[note]);
        }
        return new Block(chunk, sorted, starts);
    }

    private static void scatter(long[] from, int[] places, long[] to) {
        for (int i = 0; i < places.length; i++) {
            to[places[i]] = from[i];
        }
    }

    public Index build(Workers workers) {
        Collections.sort(blocks);
        OrderCodes.Dictionary[] codes = new OrderCodes.Dictionary[shape.bounds().size()];
        workers.forEach(codes.length, i -> {
            List<long[]> column = new ArrayList<>();
            for (Block block : blocks) {
                column.add(block.notes()[FIRST_CODE + i]);
            }
            codes[i] = OrderCodes.settle(column, store.pages());
        });
        int partitions = 1 << partitionBits;
        long[] tables = new long[partitions];
        int[] capacities = new int[partitions];
        AtomicInteger next = new AtomicInteger();
        workers.forEach(Math.min(partitions, workers.threads()), thread -> {
            try (Pages.Appender appender = store.pages().appender()) {
                PartitionBuilder builder = new PartitionBuilder(shape, store, appender, scratch);
                for (int partition = next.getAndIncrement();
                        partition < partitions;
                        partition = next.getAndIncrement()) {
                    gather(partition, builder);
                    tables[partition] = builder.build();
                    capacities[partition] = builder.capacity();
                }
            }
        });
        blocks.clear();
        scratch.release();
        long keys = 0;
        for (int capacity : capacities) {
            keys += capacity / 2;
        }
        return new Index(
                shape, store, new Index.Root(rows, keys, seed, partitionBits, tables, capacities, List.of(codes)));
    }

    /** Hands a partition's notes to its builder, in the reference's order. */
    private void gather(int partition, PartitionBuilder builder) {
        int count = 0;
        for (Block block : blocks) {
            count += block.partitionStarts()[partition + 1] - block.partitionStarts()[partition];
        }
        long[][] notes = builder.begin(noteCount, count);
        int at = 0;
        for (Block block : blocks) {
            int from = block.partitionStarts()[partition];
            int length = block.partitionStarts()[partition + 1] - from;
            for (int note = 0; note < noteCount && length > 0; note++) {
                System.arraycopy(block.notes()[note], from, notes[note], at, length);
            }
            at += length;
        }
    }
}
