package io.keyhit.index;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Type;
import io.keyhit.flow.Workers;
import io.keyhit.storage.BlockReader;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The indexes that an {@link IndexFileWriter} has written. Their pages are the file's blocks, and its directory is:
 *
 * <pre>
 * the most rows for one batch (4 bytes)
 * the number of pages (4); for each, from page 1: position (8), length (4), block bits (1), overlap (4)
 * the number of segments (4); for each the number of its indexes (4); for each of those:
 *     rows (8), distinct keys (8), the hash's seed (8), partition bits (1)
 *     for each partition: the address (8) and the number (4) of its slots
 *     the number of inequalities (4); for each: the address (8) and the size (4) of its dictionary
 * </pre>
 */
public final class IndexFile {
    private final int rowsABatch;
    private final PageFile pages;
    private final List<List<Index.Root>> segments = new ArrayList<>();

    /**
     * Reads the directory, and no block.
     *
     * @param indexes how many each segment must have
     * @throws IOException if no writer would have written such a directory
     */
    public IndexFile(BlockReader file, DataInput directory, int indexes) throws IOException {
        this.rowsABatch = directory.readInt();
        List<PageFile.Extent> extents = new ArrayList<>();
        long end = 0;
        for (int left = directory.readInt(); left > 0; left--) {
            PageFile.Extent extent = new PageFile.Extent(
                    directory.readLong(), directory.readInt(), directory.readByte(), directory.readInt());
            require(extent.liesWithin(end, file.size()));
            extents.add(extent);
            end = extent.end();
        }
        this.pages = new PageFile(file, extents);
        for (int left = directory.readInt(); left > 0; left--) {
            List<Index.Root> segment = new ArrayList<>();
            require(directory.readInt() == indexes);
            while (segment.size() < indexes) {
                segment.add(readRoot(directory));
            }
            segments.add(segment);
        }
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("the directory does not fit its file");
        }
    }

    private static Index.Root readRoot(DataInput directory) throws IOException {
        long rows = directory.readLong();
        long keys = directory.readLong();
        long seed = directory.readLong();
        int bits = directory.readUnsignedByte();
        require(bits <= IndexBuilder.MOST_PARTITION_BITS);
        long[] tables = new long[1 << bits];
        int[] capacities = new int[tables.length];
        for (int partition = 0; partition < tables.length; partition++) {
            tables[partition] = directory.readLong();
            capacities[partition] = directory.readInt();
        }
        List<OrderCodes.Dictionary> dictionaries = new ArrayList<>();
        for (int left = directory.readInt(); left > 0; left--) {
            dictionaries.add(new OrderCodes.Dictionary(directory.readLong(), directory.readInt()));
        }
        return new Index.Root(rows, keys, seed, bits, tables, capacities, dictionaries);
    }

    /** The rows in the index of that number. */
    public long rows(int index) {
        long rows = 0;
        for (List<Index.Root> segment : segments) {
            rows += segment.get(index).rows();
        }
        return rows;
    }

    /** Whether it is certain that no key of an index has several rows. */
    public boolean isUnique(int index) {
        return segments.size() == 1 && segments.get(0).get(index).keys() == rows(index);
    }

    /** Checks every block, and keeps none. */
    public void verify() {
        pages.verify();
    }

    /** Its rows as they lie in the file, with about {@code bytes} of them kept at a time. */
    public RowStore onDemand(List<Type> types, long bytes) {
        pages.hold(bytes);
        return new RowStore(new Pages(pages), types, rowsABatch);
    }

    /** Its rows, all read and checked now. */
    public RowStore whole(List<Type> types, MemoryBudget budget, String purpose, Workers workers) {
        return new RowStore(Pages.read(pages, budget, purpose, workers), types, rowsABatch);
    }

    /** The index of that number, over one of this file's stores. */
    public Finder finder(int index, IndexShape shape, RowStore store, SegmentedFinder.RowOrder order) {
        List<Index> parts = new ArrayList<>();
        for (List<Index.Root> segment : segments) {
            parts.add(new Index(shape, store, segment.get(index)));
        }
        return parts.size() == 1 ? parts.get(0) : new SegmentedFinder(parts, shape, store, order);
    }
}
