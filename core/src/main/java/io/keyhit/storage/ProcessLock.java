package io.keyhit.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A lock that only one run on a machine holds at a time, and that ends with its process. Its file is there only while it
 * is held, or after a process was killed.
 */
public final class ProcessLock implements AutoCloseable {
    private static final int RETRY_MILLIS = 20;
    /** The system's locks belong to the process, and closing any channel to the file would release them. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;
    private final AtomicBoolean closed = new AtomicBoolean();

    private ProcessLock(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Takes the lock, or returns null if it is still another's after the wait. */
    public static @Nullable ProcessLock take(Path file, Duration wait) throws IOException {
        Path path = Publication.destination(file);
        for (long waited = 0; ; waited += RETRY_MILLIS) {
            ProcessLock lock = tryOnce(path);
            if (lock != null || waited >= wait.toMillis()) {
                return lock;
            }
            Pause.millis(RETRY_MILLIS);
        }
    }

    private static @Nullable ProcessLock tryOnce(Path path) throws IOException {
        if (!HELD_HERE.add(path)) {
            return null;
        }
        FileChannel channel = null;
        ProcessLock lock = null;
        try {
            Object before = identity(path);
            channel = FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, java.nio.file.LinkOption.NOFOLLOW_LINKS);
            if (before == null) {
                before = identity(path);
                channel.close();
                channel = FileChannel.open(
                        path,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE,
                        java.nio.file.LinkOption.NOFOLLOW_LINKS);
            }
            // The last holder may have removed the file between its being opened and locked here.
            lock = channel.tryLock() != null && before != null && before.equals(identity(path))
                    ? new ProcessLock(path, channel)
                    : null;
            return lock;
        } finally {
            if (lock == null) {
                IOUtils.closeQuietly(channel);
                HELD_HERE.remove(path);
            }
        }
    }

    private static @Nullable Object identity(Path path) throws IOException {
        try {
            return Objects.requireNonNullElse(
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            IOUtils.closeQuietly(() -> Files.deleteIfExists(path), channel);
            HELD_HERE.remove(path);
        }
    }
}
