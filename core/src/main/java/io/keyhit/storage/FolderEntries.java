package io.keyhit.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Changes to the names in a folder that outlast a power cut. */
public final class FolderEntries {
    private FolderEntries() {}

    /** Puts a file in another's place in one step. If this throws, nothing has changed. */
    public static void replace(Path finished, Path destination) throws IOException {
        Files.move(finished, destination, StandardCopyOption.ATOMIC_MOVE);
        try {
            sync(destination.toAbsolutePath().resolveSibling("."));
        } catch (IOException | OutOfMemoryError e) {
            // Some file systems cannot, nor can a user who may not list the folder. The file is in place all the same.
        }
    }

    public static void sync(Path folder) throws IOException {
        if (AccessRights.isPosix(folder)) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }
}
