package io.keyhit.cache;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.index.IndexFileWriter;
import io.keyhit.storage.AccessRights;
import io.keyhit.storage.BlockWriter;
import io.keyhit.storage.FolderEntries;
import io.keyhit.storage.ProcessLock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The folder of a user's persistent caches. Each is one file, which only its owner can read. */
public record CacheFolder(Path path) {
    private static final String EXTENSION = ".cache";
    // The folder may hold other programs' files too, so these are unlike any of theirs.
    private static final String LOCK = EXTENSION + "-lock";
    private static final String NEXT = EXTENSION + "-next";

    private Path file(String name, String extension) {
        return path.resolve(Names.key(name) + extension);
    }

    public List<String> names() {
        return names(EXTENSION);
    }

    private List<String> names(String extension) {
        try (Stream<Path> files = Files.list(path)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(extension))
                    .map(file -> file.substring(0, file.length() - extension.length()))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (NotDirectoryException e) {
            throw KeyhitException.job(
                    path + " is not a folder. Name one for the caches with --cache-dir or KEYHIT_CACHE_DIR.");
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read the cache folder " + path, e);
        }
    }

    /** Removes what killed runs have left of the caches that they were building. */
    public void sweep() {
        for (String name : names(LOCK)) {
            try (ProcessLock abandoned = ProcessLock.take(file(name, LOCK), Duration.ZERO)) {
                if (abandoned != null) {
                    Files.deleteIfExists(file(name, NEXT));
                }
            } catch (IOException e) {
                // A folder that cannot be written to may still serve.
            }
        }
    }

    /**
     * Opens a cache, or returns null if there is none of that name.
     *
     * @throws DamagedFile if its description cannot be trusted
     */
    public @Nullable CacheFile open(String name) {
        try {
            return new CacheFile("the cache " + name, FileChannel.open(file(name, EXTENSION)));
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read the cache " + name + " in " + path, e);
        }
    }

    /** Waits until no other run is changing the cache of that name. */
    public Change change(String name, Messages messages) {
        try {
            Files.createDirectories(path, AccessRights.initial(path, "rwx------"));
            Path file = file(name, LOCK);
            ProcessLock lock = ProcessLock.take(file, Duration.ofSeconds(1));
            if (lock == null) {
                messages.notice("waiting for another run, which is building the cache " + name);
                lock = ProcessLock.take(file, Duration.ofMillis(Long.MAX_VALUE));
            }
            return new Change(this, name, requireNonNull(lock));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write to the cache folder " + path + " (--cache-dir)", e);
        }
    }

    /** The sole right to change one cache. Closing it discards a new one that has not been put in place. */
    public static final class Change implements AutoCloseable {
        private final CacheFolder folder;
        private final String name;
        private final ProcessLock lock;
        private final Path next;
        private @Nullable FileChannel channel;
        private @Nullable BlockWriter blocks;
        private boolean closed;

        private Change(CacheFolder folder, String name, ProcessLock lock) {
            this.folder = folder;
            this.name = name;
            this.lock = lock;
            this.next = folder.file(name, NEXT);
        }

        /** Removes the cache for good, and what a killed run may have left of a new one. */
        public void drop() {
            try {
                Files.deleteIfExists(next);
                Files.deleteIfExists(folder.file(name, EXTENSION));
                FolderEntries.sync(folder.path);
            } catch (IOException e) {
                throw KeyhitException.machine("cannot remove the cache " + name, e);
            }
        }

        /** Starts the new cache, beside the old one. */
        public synchronized IndexFileWriter begin() {
            try {
                if (closed) {
                    throw KeyhitException.stopped();
                }
                Files.deleteIfExists(next);
                channel = FileChannel.open(
                        next,
                        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                        AccessRights.initial(next, "rw-------"));
                blocks = new BlockWriter("the cache " + name, channel, CacheFile.FORMAT);
                return new IndexFileWriter(blocks);
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write the cache " + name + " in " + folder.path, e);
            }
        }

        /** Puts the new cache on the disk, and opens it. */
        public synchronized CacheFile finish(Manifest manifest, IndexFileWriter indexes) {
            try {
                try (FileChannel written = requireNonNull(channel)) {
                    requireNonNull(blocks).finish(CacheFile.trailer(manifest, indexes));
                    written.force(false);
                }
                return new CacheFile("the cache " + name, FileChannel.open(next));
            } catch (IOException e) {
                throw KeyhitException.machine("cannot write the cache " + name, e);
            }
        }

        /** Puts the finished cache in the old one's place. */
        public synchronized void install() {
            try {
                FolderEntries.replace(next, folder.file(name, EXTENSION));
            } catch (IOException e) {
                throw KeyhitException.machine("cannot replace the cache " + name, e);
            }
        }

        /** May be called from any thread, and more than once. */
        @Override
        public synchronized void close() {
            if (!closed) {
                closed = true;
                IOUtils.closeQuietly(channel, () -> Files.deleteIfExists(next));
                lock.close();
            }
        }
    }
}
