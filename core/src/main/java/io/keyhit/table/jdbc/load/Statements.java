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
import java.util.ArrayList;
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

    /** Something that is asked of the driver in another way. */
    interface Question<T> {
        T ask() throws SQLException;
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
        return use(query, Statements::number);
    }

    static long number(PreparedStatement query) throws SQLException {
        try (ResultSet result = query.executeQuery()) {
            result.next();
            return result.getLong(1);
        }
    }

    /** Explains a failure as one in {@code what}. */
    <T> T ask(String what, Question<T> question) {
        try {
            return question.ask();
        } catch (SQLException e) {
            throw failure(what, e, 0);
        }
    }

    /** See {@link Session#rows}. */
    List<List<@Nullable String>> rows(Sql query) {
        return ask(query.text(), () -> session.rows(query));
    }

    List<SqlColumn> columnsOf(String table) {
        Sql query = Sql.of("SELECT * FROM " + table + " WHERE 1 = 0");
        return ask(query.text(), () -> session.describe(query));
    }

    /** Those of some columns of a table that the database numbers itself. */
    List<SqlColumn> identityColumns(String table, List<SqlColumn> columns) {
        if (columns.isEmpty()) {
            return columns;
        }
        return use(Sql.of("SELECT " + list(columns) + " FROM " + table + " WHERE 1 = 0"), statement -> {
            try (ResultSet result = statement.executeQuery()) {
                List<SqlColumn> numbered = new ArrayList<>();
                for (int i = 0; i < columns.size(); i++) {
                    if (result.getMetaData().isAutoIncrement(i + 1)) {
                        numbered.add(columns.get(i));
                    }
                }
                return numbered;
            }
        });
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
