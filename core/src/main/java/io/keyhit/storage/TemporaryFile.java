package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;

/**
 * Room on the disk that only its owner can read. Where the system allows, it loses its name at once, so that not even
 * a killed process leaves it behind. One thread appends at a time; any may read or close.
 */
public final class TemporaryFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private long size;

    public TemporaryFile(Path folder) {
        this.folder = folder;
        try {
            this.channel = FileChannel.open(
                    Files.createTempFile(folder, "keyhit-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure("create", e);
        }
    }

    public long size() {
        return size;
    }

    public void append(byte[] bytes, int length) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
        try {
            while (buffer.hasRemaining()) {
                size += channel.write(buffer, size);
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    /** Fills the first {@code length} bytes of an array with those at a position in the file. */
    public void read(long position, byte[] into, int length) {
        ByteBuffer buffer = ByteBuffer.wrap(into, 0, length);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw new EOFException("it ends early");
                }
            }
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    private KeyhitException failure(String verb, IOException cause) {
        return cause instanceof ClosedChannelException
                ? KeyhitException.machine("the run was stopped.")
                : KeyhitException.machine("cannot " + verb + " a temporary file in " + folder, cause);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
    }
}
