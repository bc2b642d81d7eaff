package io.keyhit.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * Removes the unfinished files of runs that were killed. A run holds a lock on each of its own for as long as it needs it,
 * and the system takes that away when the process ends.
 */
final class Leftovers {
    private static final Pattern NAME = Pattern.compile("\\.keyhit-[0-9a-f]{1,16}\\.tmp");
    /** The locks belong to the process, and closing any channel to a file would release its lock. */
    private static final Set<String> IN_USE_HERE = ConcurrentHashMap.newKeySet();

    private Leftovers() {}

    /** A name for an unfinished file, which is this process's until it is {@linkplain #release released}. */
    static String newName() {
        String name = ".keyhit-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        IN_USE_HERE.add(name);
        return name;
    }

    static void release(Path file) {
        IN_USE_HERE.remove(file.getFileName().toString());
    }

    /** Locks a new file, and says whether it is still there: another run may have found it unlocked. */
    static boolean claim(Path file, FileChannel channel) {
        try {
            return channel.tryLock() != null && Files.exists(file);
        } catch (IOException e) {
            // The file system has no locks, so no run removes anything from it.
            return true;
        }
    }

    static void removeFrom(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                if (name.startsWith(".keyhit-") && NAME.matcher(name).matches() && !IN_USE_HERE.contains(name)) {
                    remove(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // A folder that cannot be listed may still be written to.
        }
    }

    private static void remove(Path file) {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.READ, StandardOpenOption.WRITE, java.nio.file.LinkOption.NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                Files.delete(file);
            }
        } catch (IOException | java.nio.channels.OverlappingFileLockException e) {
            // It is another user's, or another thread is removing it.
        }
    }
}
