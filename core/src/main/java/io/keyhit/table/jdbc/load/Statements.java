package io.keyhit.table.jdbc.load;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the statements of one transaction, and explains their failures. Only {@link #abort} is for another thread. */
final class Statements {
    /** Something that is done with a prepared statement. */
    interface Use<T> {
        T apply(PreparedStatement statement) throws SQLException;
    }

    private final Session session;
    private final LoadDialect dialect;
    private volatile @Nullable Statement running;
    private volatile boolean aborted;

    Statements(Session session, LoadDialect dialect) {
        this.session = session;
        this.dialect = dialect;
    }

    Session session() {
        return session;
    }

    Database database() {
        return session.database();
    }

    LoadDialect dialect() {
        return dialect;
    }

    <T> T use(Sql sql, Use<T> use) {
        try (PreparedStatement statement = session.prepare(sql)) {
            running = statement;
            requireRunning();
            return use.apply(statement);
        } catch (SQLException e) {
            throw failure(sql.text(), e, 0);
        } finally {
            running = null;
        }
    }

    /** Returns how many rows it changed. */
    long execute(Sql sql) {
        return use(sql, statement -> {
            statement.execute();
            return dialect.changed(statement);
        });
    }

    /** The first value of a query that has one. */
    long number(Sql query) {
        return use(query, statement -> {
            try (ResultSet result = statement.executeQuery()) {
                result.next();
                return result.getLong(1);
            }
        });
    }

    List<SqlColumn> columnsOf(String table) {
        Sql query = Sql.of("SELECT * FROM " + table + " WHERE 1 = 0");
        try {
            return session.describe(query);
        } catch (SQLException e) {
            throw failure(query.text(), e, 0);
        }
    }

    /** The columns' names, quoted and with commas between. */
    String list(List<SqlColumn> columns) {
        return columns.stream().map(column -> database().quote(column.name())).collect(Collectors.joining(", "));
    }

    /** A name for a table of the run's own. */
    String unusedName() {
        return database()
                .identifiers()
                .fold("keyhit_" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /**
     * Does some work, and says whether it has succeeded. If not, it is undone, so that a slower way can get past the
     * failure or find its row. Where it cannot be undone, the failure is thrown.
     */
    boolean attempt(Runnable work) {
        if (!dialect.has(LoadDialect.Trait.SAVEPOINTS)) {
            work.run();
            return true;
        }
        try {
            Savepoint before = session.connection().setSavepoint();
            try {
                work.run();
            } catch (KeyhitException failure) {
                undo(before, failure);
                return false;
            }
            dialect.release(session.connection(), before);
            return true;
        } catch (SQLException e) {
            throw failure("SAVEPOINT", e, 0);
        }
    }

    private void undo(Savepoint before, KeyhitException failure) {
        requireRunning();
        try {
            session.connection().rollback(before);
            dialect.release(session.connection(), before);
        } catch (SQLException e) {
            throw failure;
        }
    }

    /** A failed statement, with the number of the row that it was for, or 0 if that is not known. */
    KeyhitException failure(String statement, SQLException cause, long row) {
        requireRunning();
        Owner owner = database().blame(cause);
        String refusal = owner == Owner.DATA && row > 0 ? "row " + row + " was refused by " : "";
        return new KeyhitException(owner, refusal + database().describe(statement, cause), null);
    }

    void requireRunning() {
        if (aborted) {
            throw KeyhitException.stopped();
        }
    }

    /** Rolls back, without waiting for a statement that is under way. */
    void abort() {
        aborted = true;
        try {
            dialect.cancel(session.connection(), running);
        } catch (SQLException e) {
            // It ends with its connection.
        }
        session.abort();
    }
}
