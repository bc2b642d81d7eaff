package io.keyhit.table.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JDBC connection. One thread uses it at a time. */
public final class Session implements AutoCloseable {
    private final Database database;
    private final Connection connection;

    Session(Database database, Connection connection) {
        this.database = database;
        this.connection = connection;
    }

    public Database database() {
        return database;
    }

    public Connection connection() {
        return connection;
    }

    /** Tells of a statement, prepares it and binds its values. The caller closes it. */
    public PreparedStatement prepare(Sql sql) throws SQLException {
        database.tell(sql.text());
        return inquire(sql);
    }

    /** As {@link #prepare}, for a question about a table rather than for its rows, which is not shown. */
    public PreparedStatement inquire(Sql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        try {
            for (int i = 0; i < sql.values().size(); i++) {
                database.dialect().bind(statement, i + 1, sql.values().get(i));
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    /** The rows of a question about a table or the server, each as its values in text. It is not shown. */
    public List<List<@Nullable String>> rows(Sql query) throws SQLException {
        try (PreparedStatement statement = inquire(query);
                ResultSet result = statement.executeQuery()) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** The first of those values, or null if there is none. */
    public @Nullable String firstValue(Sql query) throws SQLException {
        List<List<@Nullable String>> rows = rows(query);
        return rows.isEmpty() ? null : rows.getFirst().getFirst();
    }

    /** The columns of a query, which should give no rows. */
    public List<SqlColumn> describe(Sql query) throws SQLException {
        try (PreparedStatement statement = prepare(query)) {
            statement.setMaxRows(1);
            try (ResultSet result = statement.executeQuery()) {
                ResultSetMetaData description = result.getMetaData();
                List<SqlColumn> columns = new ArrayList<>();
                for (int index = 1; index <= description.getColumnCount(); index++) {
                    columns.add(database.dialect().column(statement, description, index));
                }
                return columns;
            }
        }
    }

    /** Ends the transaction, if there is one. On PostgreSQL nothing else can follow a failed statement. */
    public void rollBack() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.rollback();
        }
    }

    /** Drops the connection from any thread, without waiting for a statement or reading the rest of a result. */
    public void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException | RuntimeException | AbstractMethodError e) {
            // The driver cannot, so closing has to do.
        }
        close();
    }

    /** Undoes whatever was not committed. Some drivers would commit it. */
    @Override
    public void close() {
        try (connection) {
            rollBack();
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            // The connection is gone, and its transaction with it.
        }
    }
}
