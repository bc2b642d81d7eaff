package io.keyhit.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.io.FileUtils;

/**
 * The libraries that unpack native code into a temporary file. Left to themselves, they leave that file behind when the
 * process is killed. Here each unpacks into a folder that is removed as soon as the code is loaded.
 */
public enum NativeLibrary {
    SNAPPY("org.xerial.snappy.tempdir", "org.xerial.snappy.Snappy", "getNativeLibraryVersion"),
    SQLITE("org.sqlite.tmpdir", "org.sqlite.SQLiteJDBCLoader", "initialize"),
    ZSTD("ZstdTempFolder", "com.github.luben.zstd.util.Native", "load");

    private static final String FOLDER_PREFIX = "keyhit-native-";

    /** Loading takes a fraction of a second, so a folder this old belongs to a run that was killed in the middle of it. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

    private final String folderProperty;

    // They are named as text, because each library is optional and a job may bring its own copy.
    private final String loaderClass;
    private final String loaderMethod;

    @SuppressWarnings("ImmutableEnumChecker") // Native code is loaded once for the whole process.
    private volatile boolean loaded;

    NativeLibrary(String folderProperty, String loaderClass, String loaderMethod) {
        this.folderProperty = folderProperty;
        this.loaderClass = loaderClass;
        this.loaderMethod = loaderMethod;
    }

    /** Call this before each use of the library on Keyhit's class path. All calls but the first cost one read of a field. */
    public void load() {
        if (!loaded) {
            load(NativeLibrary.class.getClassLoader());
            loaded = true;
        }
    }

    /** Loads the copy that a class loader sees, if it has one. A folder that the program has chosen is respected. */
    public synchronized void load(ClassLoader classes) {
        // Windows cannot remove a library that is loaded.
        if (System.getProperty(folderProperty) != null || !AccessRights.isPosix(Path.of(""))) {
            return;
        }
        try {
            Path folder = Files.createTempDirectory(FOLDER_PREFIX);
            try {
                System.setProperty(folderProperty, folder.toString());
                Class.forName(loaderClass, true, classes)
                        .getMethod(loaderMethod)
                        .invoke(null);
                removeAbandonedBeside(folder);
            } finally {
                System.clearProperty(folderProperty);
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (IOException | DirectoryIteratorException | ReflectiveOperationException e) {
            // If the code is not loaded, the library tries again when it is used, and then says what is wrong.
        }
    }

    private static void removeAbandonedBeside(Path own) throws IOException {
        Instant limit = Instant.now().minus(ABANDONED_AFTER);
        try (DirectoryStream<Path> entries =
                Files.newDirectoryStream(own.toAbsolutePath().getParent())) {
            for (Path entry : entries) {
                if (entry.getFileName().toString().startsWith(FOLDER_PREFIX) && !entry.equals(own)) {
                    PosixFileAttributes found = Files.readAttributes(entry, PosixFileAttributes.class, NOFOLLOW_LINKS);
                    if (found.isDirectory()
                            && found.lastModifiedTime().toInstant().isBefore(limit)
                            && found.owner().equals(Files.getOwner(own))) {
                        FileUtils.deleteQuietly(entry.toFile());
                    }
                }
            }
        }
    }
}
