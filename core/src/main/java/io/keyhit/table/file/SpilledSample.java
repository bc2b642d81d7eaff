package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.SpillFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sampled rows of a wide table that do not fit in memory. They are stored by column in a temporary file, because
 * types are inferred one column at a time.
 */
final class SpilledSample implements AutoCloseable {
    /** How much of a table's sample stays in memory before the rest comes here. */
    static final int BYTES_IN_MEMORY = 8 << 20;

    private static final int ALL_BUFFERS_BYTES = 4 << 20;
    private static final int LARGEST_BUFFER_BYTES = 64 << 10;
    private static final int NULL_LENGTH = -1;

    private final int[] positions;
    private final SpillFile file;
    private final List<Long> rowNumbers = new ArrayList<>();
    private final List<String> places = new ArrayList<>();

    // Several questions in a row are about the same column.
    private int lastPosition;
    private @Nullable Batch lastRead;

    /** Stores the columns at these positions, which are in ascending order. */
    SpilledSample(Scratch scratch, int[] positions) {
        this.positions = positions;
        this.file = scratch.newSpill(
                positions.length, Math.min(LARGEST_BUFFER_BYTES, ALL_BUFFERS_BYTES / positions.length));
    }

    /** Adds the rows of a batch, with NULL for each value of a bad row. All batches come before the first {@link #column}. */
    void add(Batch batch) {
        Selection sound = batch.sound(batch.rows());
        for (int row = 0; row < batch.size(); row++) {
            rowNumbers.add(batch.origin().rowNumber(row));
            places.add(batch.origin().place(row));
        }
        for (int series = 0; series < positions.length; series++) {
            TextVector text = batch.column(positions[series]).text(sound);
            ByteBuffer values =
                    ByteBuffer.allocate(Math.toIntExact(text.length(sound) + (long) Integer.BYTES * batch.size()));
            for (int row = 0; row < batch.size(); row++) {
                long slice = sound.has(row) ? text.slice(row) : Slice.NULL;
                if (Slice.isNull(slice)) {
                    values.putInt(NULL_LENGTH);
                } else {
                    values.putInt(Slice.length(slice)).put(text.bytes(), Slice.start(slice), Slice.length(slice));
                }
            }
            file.append(series, values.array(), 0, values.position(), batch.size());
        }
    }

    /** All the rows as one batch, of which only the column at this position may be read. */
    Batch column(int position) {
        if (lastRead == null || lastPosition != position) {
            Vector[] columns = new Vector[position + 1];
            columns[position] = read(Arrays.binarySearch(positions, position));
            Origin origin = new Origin(columns, rowNumbers::get, places::get);
            lastRead = new Batch(columns, Selection.all(places.size()), origin, true);
            lastPosition = position;
        }
        return lastRead;
    }

    private TextVector read(int series) {
        List<SpillFile.Block> blocks = file.finish(series);
        TextBuilder text = new TextBuilder(
                places.size(),
                blocks.stream().mapToLong(SpillFile.Block::length).sum());
        byte[] bytes = {};
        int row = 0;
        for (SpillFile.Block block : blocks) {
            bytes = file.read(block, bytes);
            ByteBuffer values = ByteBuffer.wrap(bytes, 0, block.length());
            for (; values.hasRemaining(); row++) {
                int length = values.getInt();
                if (length == NULL_LENGTH) {
                    text.end(row, Slice.NULL);
                } else {
                    text.append(bytes, values.position(), length);
                    text.end(row);
                    values.position(values.position() + length);
                }
            }
        }
        return text.build();
    }

    @Override
    public void close() {
        file.close();
    }
}
