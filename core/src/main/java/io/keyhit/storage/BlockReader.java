package io.keyhit.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.keyhit.data.Words;
import io.keyhit.error.DamagedFile;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Reads a file in a {@link BlockFormat}, and gives out no byte before its checksum has held. Any thread may call it. */
public final class BlockReader implements AutoCloseable {
    private static final int LONGEST_TRAILER = 1 << 30;

    private final String name;
    private final FileChannel channel;
    private final long size;
    private final long id;
    private volatile boolean damaged;

    /** Takes over the channel, unless the header is wrong. */
    public BlockReader(String name, FileChannel channel, BlockFormat format) {
        this.name = name;
        this.channel = channel;
        try {
            this.size = channel.size();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
        ByteBuffer header = ByteBuffer.wrap(unchecked(0, BlockFormat.HEADER_BYTES, 0));
        if (!new String(header.array(), 0, Long.BYTES, US_ASCII).equals(format.magic())) {
            throw damaged("it does not start as such a file does");
        }
        int version = header.getInt(Long.BYTES);
        if (version != format.version()) {
            throw new DamagedFile(
                    name,
                    "is damaged or from a later Keyhit: its format is version " + version + ", not " + format.version()
                            + ".");
        }
        this.id = header.getLong(Long.BYTES + Integer.BYTES);
    }

    public long size() {
        return size;
    }

    public byte[] trailer() {
        int length = ByteBuffer.wrap(unchecked(size - Integer.BYTES, Integer.BYTES, 0))
                .getInt();
        long position = size - Integer.BYTES - BlockFormat.CHECKSUM_BYTES - length;
        if (length < 0 || length > LONGEST_TRAILER || position < BlockFormat.HEADER_BYTES) {
            throw damaged("its end is missing");
        }
        return Arrays.copyOf(read(position, new int[] {length}, 0), length);
    }

    /** Neighbouring blocks of these lengths as they lie in the file, at the start of an array with at least {@code slack} more bytes. */
    public byte[] read(long position, int[] lengths, int slack) {
        int total = 0;
        for (int length : lengths) {
            total += length + BlockFormat.CHECKSUM_BYTES;
        }
        byte[] blocks = unchecked(position, total, Math.max(slack, Long.BYTES));
        int at = 0;
        for (int length : lengths) {
            if (Integer.reverseBytes(Words.getInt(blocks, at + length))
                    != BlockFormat.checksum(id, position + at, blocks, at, length)) {
                throw damaged("the block at byte " + Wording.number(position + at) + " fails its checksum");
            }
            at += length + BlockFormat.CHECKSUM_BYTES;
        }
        return blocks;
    }

    private byte[] unchecked(long position, int length, int slack) {
        ByteBuffer bytes = ByteBuffer.allocate(length + slack).limit(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) {
                    throw damaged("its end is missing");
                }
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
        return bytes.array();
    }

    /** Whether any damage has been found so far. */
    public boolean isDamaged() {
        return damaged;
    }

    private DamagedFile damaged(String finding) {
        damaged = true;
        return new DamagedFile(name, "is damaged: " + finding + ".");
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(channel);
    }
}
