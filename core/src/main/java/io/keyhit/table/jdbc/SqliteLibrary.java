package io.keyhit.table.jdbc;

import io.keyhit.storage.NativeLibrary;

/** The native code of SQLite's driver. */
final class SqliteLibrary {
    private SqliteLibrary() {}

    static void load() {
        NativeLibrary.SQLITE.load();
    }
}
