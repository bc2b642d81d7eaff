package io.keyhit.index;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.flow.Chunks;
import io.keyhit.storage.SpillFile;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Rows on the disk, in parts by their keys. Within a part they keep their order, and the layout of a {@link RowStore}. */
public final class SpilledRows {
    private final Partitions partitions;
    private final SpillFile file;
    private final RowStore layout;

    /** The file has a series for each part. */
    public SpilledRows(Partitions partitions, SpillFile file, List<Type> types) {
        this.partitions = partitions;
        this.file = file;
        this.layout = new RowStore(Pages.forBatch(0), types);
    }

    /** Any thread may call this, at any time. */
    public Partitions.Runs encode(Vector[] keys, Vector[] columns, Selection rows) {
        RowWriter writer = layout.writer(columns, rows);
        return new Partitions.Runs(
                partitions.spread(KeyEncoder.encode(keys, rows)),
                16 * rows.count() * columns.length,
                (index, out) -> writer.append(rows.row(index), out));
    }

    public long rows(int part) {
        long rows = 0;
        for (SpillFile.Block block : file.finish(part)) {
            rows += block.records();
        }
        return rows;
    }

    /** A part's rows, a block at a time, made into batches from their columns and their number. */
    public Chunks read(int part, BiFunction<Vector[], Integer, Batch> batches) {
        Iterator<SpillFile.Block> blocks = file.finish(part).iterator();
        Supplier<byte[][]> buffers = () -> new byte[][] {{}};
        return lane -> {
            SpillFile.Block block = blocks.hasNext() ? blocks.next() : null;
            return block == null
                    ? null
                    : () -> {
                        byte[][] buffer = lane.local(buffers);
                        buffer[0] = file.read(block, buffer[0]);
                        return batches.apply(layout.readPacked(buffer[0], block.records()), block.records());
                    };
        };
    }
}
