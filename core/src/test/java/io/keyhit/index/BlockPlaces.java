package io.keyhit.index;

import java.io.DataInput;
import java.io.IOException;

/** Where the directory of an {@link IndexFile} says that its blocks are. */
public final class BlockPlaces {
    /** It throws to end the walk. */
    public interface Visitor {
        void visit(long position, int length);
    }

    private static final int MOST_BLOCKS = 100;

    private BlockPlaces() {}

    public static void walk(DataInput directory, Visitor visitor) throws IOException {
        directory.readInt();
        for (int pages = directory.readInt(); pages > 0; pages--) {
            var page = new PageFile.Extent(
                    directory.readLong(), directory.readInt(), directory.readByte(), directory.readInt());
            for (int block = 0; block < Math.min(page.blocks(), MOST_BLOCKS); block++) {
                visitor.visit(page.blockPosition(block), page.blockLength(block));
            }
        }
    }
}
