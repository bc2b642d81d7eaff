package io.keyhit.index;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.flow.Chunks;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Sorted stretches of rows on the disk, and their merge. A record is a key after its {@linkplain Lengths length}, the row's
 * number (8 bytes), and the row after its length.
 */
public final class SortedRuns {
    private static final int BLOCK_BYTES = 32 << 10;
    private static final int CHUNK_ROWS = 1024;
    private static final int CHUNK_BYTES = 256 << 10;

    private final SpillFile file;
    private final RowStore layout;
    /** How many of the file's blocks there were after each run. */
    private final List<Integer> runEnds = new ArrayList<>();

    public SortedRuns(Scratch scratch, List<Type> types) {
        this.file = scratch.newSpill(1, BLOCK_BYTES);
        this.layout = new RowStore(Pages.forBatch(0), types);
    }

    /** Sorts some rows and writes them. They come after all earlier ones. */
    public void add(SortedRows rows) {
        int count = rows.sort();
        TextBuilder record = new TextBuilder(0);
        RowCopier copier = new RowCopier(rows.store());
        Pages pages = rows.store().pages();
        for (int position = 0; position < count; position++) {
            long key = rows.keyAddress(position);
            int length = StoredKeys.length(pages, key);
            record.moveTo(0);
            record.append(pages.page(key), pages.offset(key), Lengths.size(length) + length);
            Words.put(record.reserve(Long.BYTES), record.position(), rows.rowNumber(position));
            record.moveTo(record.position() + Long.BYTES);
            copier.appendSized(rows.store().rowOf(key), record);
            file.append(0, record.reserve(0), 0, record.position(), 1);
        }
        runEnds.add(file.finish(0).size());
    }

    /** One run's next record. Of equal keys, that of the earlier run comes first. */
    private final class Cursor implements Comparable<Cursor> {
        private final int run;
        private final Iterator<SpillFile.Block> blocks;
        private byte[] buffer = {};
        private int left;
        private int next;
        private int keyStart;
        private int keyEnd;
        private int rowStart;

        Cursor(int run) {
            this.run = run;
            this.blocks = file.finish(0)
                    .subList(run == 0 ? 0 : runEnds.get(run - 1), runEnds.get(run))
                    .iterator();
        }

        boolean advance() {
            if (left == 0) {
                if (!blocks.hasNext()) {
                    return false;
                }
                SpillFile.Block block = blocks.next();
                buffer = file.read(block, buffer);
                left = block.records();
                next = 0;
            }
            left--;
            int keyLength = Lengths.read(buffer, next);
            keyStart = next + Lengths.size(keyLength);
            keyEnd = keyStart + keyLength;
            int rowLength = Lengths.read(buffer, keyEnd + Long.BYTES);
            rowStart = keyEnd + Long.BYTES + Lengths.size(rowLength);
            next = rowStart + rowLength;
            return true;
        }

        @Override
        public int compareTo(Cursor other) {
            int order = Arrays.compareUnsigned(buffer, keyStart, keyEnd, other.buffer, other.keyStart, other.keyEnd);
            return order != 0 ? order : run - other.run;
        }
    }

    /** All rows in order. Messages say that they are of {@code table}. */
    public Chunks merged(String table) {
        PriorityQueue<Cursor> heads = new PriorityQueue<>();
        for (int run = 0; run < runEnds.size(); run++) {
            Cursor cursor = new Cursor(run);
            if (cursor.advance()) {
                heads.add(cursor);
            }
        }
        return lane -> heads.isEmpty() ? null : take(heads, table);
    }

    private Chunks.Chunk take(PriorityQueue<Cursor> heads, String table) {
        TextBuilder rows = new TextBuilder(0, BLOCK_BYTES);
        long[] numbers = new long[CHUNK_ROWS];
        int taken = 0;
        while (taken < CHUNK_ROWS && rows.position() < CHUNK_BYTES && !heads.isEmpty()) {
            Cursor head = heads.remove();
            numbers[taken++] = Words.get(head.buffer, head.keyEnd);
            rows.append(head.buffer, head.rowStart, head.next - head.rowStart);
            if (head.advance()) {
                heads.add(head);
            }
        }
        int count = taken;
        return () -> {
            Vector[] columns = layout.readPacked(rows.reserve(0), count);
            return new Batch(
                    columns, Selection.all(count), new Origin(columns, row -> numbers[row], row -> table), true);
        };
    }

    public void close() {
        file.close();
    }
}
