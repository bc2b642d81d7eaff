package io.keyhit.table.jdbc;

import java.sql.SQLException;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConnection;

/** Waits for a locked SQLite file for as long as the connection's {@code busy_timeout} says, and tells the user meanwhile. */
final class SqliteBusyHandler extends BusyHandler {
    private static final int PAUSE_MILLIS = 20;
    private static final int UNTOLD_MILLIS = 1000;

    private final Database database;
    private final int timeoutMillis;

    private SqliteBusyHandler(Database database, int timeoutMillis) {
        this.database = database;
        this.timeoutMillis = timeoutMillis;
    }

    static void install(SQLiteConnection connection, Database database) throws SQLException {
        setHandler(connection, new SqliteBusyHandler(database, connection.getBusyTimeout()));
    }

    /** Returns 0 to give up. Native code calls it, so it throws nothing. */
    @Override
    protected int callback(int earlierCalls) {
        long waited = (long) earlierCalls * PAUSE_MILLIS;
        if (waited >= timeoutMillis) {
            return 0;
        }
        if (waited == UNTOLD_MILLIS) {
            database.tellOfLockWait();
        }
        try {
            Thread.sleep(PAUSE_MILLIS);
            return 1;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }
}
