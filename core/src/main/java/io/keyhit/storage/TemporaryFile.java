package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/**
 * Room on the disk that only its owner can read. Where the system allows, it loses its name at once, so that not even
 * a killed process leaves it behind. Any thread may call it.
 */
public final class TemporaryFile implements AutoCloseable {
    private final Path folder;
    private final Consumer<TemporaryFile> onClose;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    public TemporaryFile(Path folder) {
        this(folder, file -> {});
    }

    TemporaryFile(Path folder, Consumer<TemporaryFile> onClose) {
        this.folder = folder;
        this.onClose = onClose;
        try {
            this.channel = FileChannel.open(
                    folder.resolve("keyhit-"
                            + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp"),
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    AccessRights.initial(folder, "rw-------"));
        } catch (IOException e) {
            throw failure("create", e);
        }
    }

    public long size() {
        return size.get();
    }

    /** For a writer that takes the place of {@link #append}. */
    public FileChannel channel() {
        return channel;
    }

    /** Returns where the bytes have gone. */
    public long append(byte[] bytes, int from, int length) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, from, length);
        long position = size.getAndAdd(length);
        try {
            while (buffer.hasRemaining()) {
                channel.write(buffer, position + buffer.position() - from);
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
        return position;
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
                ? KeyhitException.stopped()
                : KeyhitException.machine("cannot " + verb + " a temporary file in " + folder + " (--temp-dir)", cause);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
        onClose.accept(this);
    }
}
