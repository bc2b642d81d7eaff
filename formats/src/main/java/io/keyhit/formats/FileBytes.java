package io.keyhit.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.storage.Scratch;
import io.keyhit.table.file.Content;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/**
 * A file that is read at will. The disk's failures are unchecked, so that an {@link IOException} always means that the
 * file is not what it should be. Any thread may read at a position of its own.
 */
public final class FileBytes implements SeekableByteChannel {
    private final String name;
    private final FileChannel channel;
    private final long size;
    private long position;

    /** The content stays the caller's to close. */
    public FileBytes(Content content, Scratch scratch) throws IOException {
        this.name = content.name();
        this.channel = content.channel(scratch);
        this.size = channel.size();
        if (size == 0) {
            throw KeyhitException.data(name + " is empty: it has no bytes.");
        }
    }

    public String name() {
        return name;
    }

    /** A copy of some bytes, with {@link Words#SLACK}. */
    public byte[] read(long start, int length) throws IOException {
        if (start < 0 || length < 0 || length > size - start) {
            throw new EOFException("it ends early");
        }
        byte[] bytes = Words.allocate(length);
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
        while (buffer.hasRemaining()) {
            if (read(buffer, start + buffer.position()) < 0) {
                throw new EOFException("it ends early");
            }
        }
        return bytes;
    }

    /** The first bytes, or fewer if that is all, each as a character. */
    public String start(int length) throws IOException {
        int count = (int) Math.min(length, size);
        return new String(read(0, count), 0, count, ISO_8859_1);
    }

    @Override
    public int read(ByteBuffer into) {
        int count = read(into, position);
        position += Math.max(0, count);
        return count;
    }

    private int read(ByteBuffer into, long start) {
        try {
            return channel.read(into, start);
        } catch (ClosedChannelException e) {
            throw KeyhitException.stopped();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public FileBytes position(long start) throws IOException {
        if (start < 0) {
            throw new EOFException("it points to before its start");
        }
        position = start;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new NonWritableChannelException();
    }

    @Override
    public FileBytes truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() {}
}
