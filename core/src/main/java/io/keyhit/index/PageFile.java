package io.keyhit.index;

import io.keyhit.data.Words;
import io.keyhit.storage.BlockFormat;
import io.keyhit.storage.BlockReader;
import io.keyhit.storage.BlockWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * {@link Pages} in a file, in blocks that are read and checked when they are first needed.
 *
 * <p>Each page is cut into blocks of one size: 512 bytes, since a probe pays for each byte of one, or more if it has long records. A block also repeats the start of the
 * next, as far as the page's longest record could reach, so that whatever starts in a block can be read from it alone.
 */
public final class PageFile {
    private static final int LEAST_BLOCK_BITS = 9;
    /** A block is at least this many bits longer than what it repeats. */
    private static final int OVERLAP_BITS = 3;
    /** A probe reads three slots at once. */
    private static final int LEAST_OVERLAP = 3 * Long.BYTES;

    private static final int FEWEST_HELD = 16;

    /** Where a page's blocks are, one after the other. */
    record Extent(long position, int length, int blockBits, int overlap) {
        /** Whether it is one that {@link PageFile#write} could have made between two places of a file. */
        boolean liesWithin(long from, long to) {
            boolean cuttable = blockBits == Pages.PAGE_BITS
                    || (blockBits >= LEAST_BLOCK_BITS
                            && blockBits < Pages.PAGE_BITS
                            && length <= Pages.PAGE_SIZE
                            && overlap <= 1 << blockBits);
            return cuttable && length > 0 && overlap >= 0 && position >= from && position < to && end() <= to;
        }

        long end() {
            return blockPosition(blocks() - 1) + blockLength(blocks() - 1) + BlockFormat.CHECKSUM_BYTES;
        }

        int blocks() {
            return blockBits == Pages.PAGE_BITS ? 1 : ((length - 1) >> blockBits) + 1;
        }

        int blockLength(int block) {
            return blockBits == Pages.PAGE_BITS
                    ? length
                    : Math.min(length - (block << blockBits), (1 << blockBits) + overlap);
        }

        long blockPosition(int block) {
            // Only the last two can be short, and the last but one only by some of what it repeats.
            long full = (1L << blockBits) + overlap + BlockFormat.CHECKSUM_BYTES;
            return block == 0
                    ? position
                    : position + (block - 1) * full + blockLength(block - 1) + BlockFormat.CHECKSUM_BYTES;
        }
    }

    private record Block(long address, byte[] bytes) {}

    private final BlockReader file;
    /** By page, from 1. */
    private final Extent[] extents;
    /** Each block has one place here, and takes it from whichever was there. Threads may race, since blocks never change. */
    private @Nullable Block[] held = new Block[FEWEST_HELD];

    private final LongAdder bytesRead = new LongAdder();

    PageFile(BlockReader file, List<Extent> extents) {
        this.file = file;
        this.extents = extents.toArray(new Extent[0]);
    }

    static Extent write(byte[] page, int length, int longestRecord, BlockWriter out) {
        int overlap = Math.max(LEAST_OVERLAP, longestRecord);
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(overlap) + OVERLAP_BITS;
        Extent extent = new Extent(
                out.position(), length, Math.min(Pages.PAGE_BITS, Math.max(LEAST_BLOCK_BITS, bits)), overlap);
        for (int block = 0; block < extent.blocks(); block++) {
            out.write(page, block << extent.blockBits(), extent.blockLength(block));
        }
        return extent;
    }

    /** Lets it keep about that many bytes of blocks. Call it before any is read. */
    void hold(long bytes) {
        long blocks = blocks();
        long fitting = bytes / blockBytes();
        held = new Block[(int) Math.max(FEWEST_HELD, Math.min(Math.min(fitting, 4 * blocks), 1 << 23))];
    }

    private long blocks() {
        long blocks = 0;
        for (Extent extent : extents) {
            blocks += extent.blocks();
        }
        return blocks;
    }

    /** What a block takes in memory, on average. */
    private long blockBytes() {
        return file.size() / Math.max(1, blocks()) + 2 * Words.SLACK;
    }

    private Extent extent(long address) {
        return extents[(int) (address >>> Pages.PAGE_BITS) - 1];
    }

    int offset(long address) {
        return (int) address & ((1 << extent(address).blockBits()) - 1);
    }

    /** The block that has an address. */
    byte[] block(long address) {
        long start = address - offset(address);
        int place = (int) ((((start >>> LEAST_BLOCK_BITS) * 0x9E3779B9L & 0xFFFFFFFFL) * held.length) >>> Integer.SIZE);
        Block block = held[place];
        if (block == null || block.address() != start) {
            Extent extent = extent(address);
            block = new Block(start, read(extent, ((int) start & (Pages.PAGE_SIZE - 1)) >>> extent.blockBits()));
            held[place] = block;
        }
        return block.bytes();
    }

    private byte[] read(Extent extent, int block) {
        int length = extent.blockLength(block);
        bytesRead.add(length);
        return file.read(extent.blockPosition(block), new int[] {length}, Words.SLACK);
    }

    int pages() {
        return extents.length;
    }

    int length(int page) {
        return extents[page - 1].length();
    }

    /** Reads a whole page. */
    void read(int page, byte[] into) {
        Extent extent = extents[page - 1];
        int[] lengths = new int[extent.blocks()];
        Arrays.setAll(lengths, extent::blockLength);
        byte[] blocks = file.read(extent.position(), lengths, 0);
        for (int block = 0, at = 0; block < lengths.length; block++) {
            System.arraycopy(blocks, at, into, block << extent.blockBits(), lengths[block]);
            at += lengths[block] + BlockFormat.CHECKSUM_BYTES;
        }
    }

    /** Checks every block. */
    void verify() {
        for (int page = 1; page <= pages(); page++) {
            read(page, new byte[length(page)]);
        }
    }

    /** About the most memory that its blocks have taken. */
    long bytesHeld() {
        return Math.min(bytesRead.sum(), held.length * blockBytes());
    }
}
