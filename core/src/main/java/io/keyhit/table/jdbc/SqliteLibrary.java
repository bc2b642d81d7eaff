package io.keyhit.table.jdbc;

import io.keyhit.storage.AccessRights;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.sqlite.SQLiteJDBCLoader;

/**
 * The native code of SQLite's driver. The driver unpacks it into a temporary file for each process, and removes that only at an
 * orderly exit, so each killed run would leave a megabyte for good.
 */
final class SqliteLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    private static boolean tried;

    private SqliteLibrary() {}

    /** Has the driver load it from a folder that is removed at once. Windows cannot remove a library that is loaded. */
    static synchronized void load() {
        if (tried || System.getProperty(FOLDER_PROPERTY) != null || !AccessRights.isPosix(Path.of(""))) {
            return;
        }
        tried = true;
        try {
            Path folder = Files.createTempDirectory("keyhit-sqlite-");
            try {
                System.setProperty(FOLDER_PROPERTY, folder.toString());
                SQLiteJDBCLoader.initialize();
            } finally {
                System.clearProperty(FOLDER_PROPERTY);
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (Exception e) {
            // The driver tries again as it connects, and then says what is wrong.
        }
    }
}
