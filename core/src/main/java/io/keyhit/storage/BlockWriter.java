package io.keyhit.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.keyhit.error.KeyhitException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file in a {@link BlockFormat}, from its start to its end. One thread calls at a time. */
public final class BlockWriter {
    private final String name;
    private final FileChannel channel;
    private final long id = ThreadLocalRandom.current().nextLong();
    private final ByteBuffer buffer = ByteBuffer.allocate(256 << 10);
    private long position = BlockFormat.HEADER_BYTES;

    /** The channel stays the caller's. Messages call the file {@code name}. */
    public BlockWriter(String name, FileChannel channel, BlockFormat format) {
        this.name = name;
        this.channel = channel;
        buffer.put(format.magic().getBytes(US_ASCII)).putInt(format.version()).putLong(id);
    }

    /** Where the next block goes. */
    public long position() {
        return position;
    }

    public void write(byte[] bytes, int from, int length) {
        for (int done = 0; done < length; ) {
            int piece = Math.min(length - done, room(1).remaining());
            buffer.put(bytes, from + done, piece);
            done += piece;
        }
        room(BlockFormat.CHECKSUM_BYTES).putInt(BlockFormat.checksum(id, position, bytes, from, length));
        position += length + BlockFormat.CHECKSUM_BYTES;
    }

    public void finish(byte[] trailer) {
        write(trailer, 0, trailer.length);
        room(Integer.BYTES).putInt(trailer.length);
        room(buffer.capacity());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            try {
                for (buffer.flip(); buffer.hasRemaining(); ) {
                    channel.write(buffer);
                }
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write " + name, e);
            }
            buffer.clear();
        }
        return buffer;
    }
}
