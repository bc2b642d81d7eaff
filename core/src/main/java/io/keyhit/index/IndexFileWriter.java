package io.keyhit.index;

import io.keyhit.storage.BlockWriter;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes indexes to a file, a <em>segment</em> at a time, so that only one need be in memory. A segment is some
 * neighbouring rows of a reference with an index for each way that they are compared. All segments share one address
 * space. {@link IndexFile} has the layout.
 */
public final class IndexFileWriter {
    private final BlockWriter out;
    private final List<PageFile.Extent> extents = new ArrayList<>();
    private final List<List<Index.Root>> segments = new ArrayList<>();
    private int rowsABatch = Integer.MAX_VALUE;

    public IndexFileWriter(BlockWriter out) {
        this.out = out;
    }

    /** The number of the page that the next segment must start with. */
    public int nextPage() {
        return extents.size() + 1;
    }

    /** Writes the indexes of one store. */
    public void add(RowStore store, List<Index> indexes) {
        store.pages().write(nextPage(), out, extents);
        segments.add(indexes.stream().map(Index::root).toList());
        rowsABatch = Math.min(rowsABatch, store.rowsABatch());
    }

    /** Writes what {@link IndexFile} needs to find the segments. */
    public void describe(DataOutput directory) throws IOException {
        directory.writeInt(rowsABatch);
        directory.writeInt(extents.size());
        for (PageFile.Extent extent : extents) {
            directory.writeLong(extent.position());
            directory.writeInt(extent.length());
            directory.writeByte(extent.blockBits());
            directory.writeInt(extent.overlap());
        }
        directory.writeInt(segments.size());
        for (List<Index.Root> segment : segments) {
            directory.writeInt(segment.size());
            for (Index.Root root : segment) {
                write(root, directory);
            }
        }
    }

    private static void write(Index.Root root, DataOutput directory) throws IOException {
        directory.writeLong(root.rows());
        directory.writeLong(root.keys());
        directory.writeLong(root.seed());
        directory.writeByte(root.partitionBits());
        for (int partition = 0; partition < root.tables().length; partition++) {
            directory.writeLong(root.tables()[partition]);
            directory.writeInt(root.capacities()[partition]);
        }
        directory.writeInt(root.dictionaries().size());
        for (OrderCodes.Dictionary dictionary : root.dictionaries()) {
            directory.writeLong(dictionary.address());
            directory.writeInt(dictionary.size());
        }
    }
}
