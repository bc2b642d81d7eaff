package io.keyhit.cli.faults;

import io.keyhit.cli.support.Database;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The tables of one of a {@link Site}'s databases. Its own connection is opened again if the server has been down. */
final class Tables implements AutoCloseable {
    private static final int ANSWER_SECONDS = 20;

    private final Database database;
    private Connection connection;

    Tables(Database database) throws SQLException {
        this.database = database;
        this.connection = Database.connect(database.url());
        restore();
    }

    String url() {
        return database.url();
    }

    boolean isConnected() throws SQLException {
        return connection.isValid(ANSWER_SECONDS);
    }

    void reconnect() throws SQLException {
        connection.close();
        connection = Database.connect(url());
    }

    /** The rows of each table, in order. */
    Map<String, String> read() throws SQLException {
        Map<String, String> tables = new TreeMap<>();
        for (String table : names()) {
            List<String> lines = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SELECT * FROM " + table)) {
                while (rows.next()) {
                    StringBuilder line = new StringBuilder();
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        line.append(rows.getString(column)).append(' ');
                    }
                    lines.add(line.toString());
                }
            }
            Collections.sort(lines);
            tables.put(table, lines.toString());
        }
        return tables;
    }

    private List<String> names() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), null, new String[] {"TABLE"})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    void restore() throws SQLException {
        connection.setAutoCommit(false);
        for (String table : names()) {
            execute("DROP TABLE " + table);
        }
        for (String sql : Scenario.TABLES_AT_FIRST.split(";", -1)) {
            execute(sql);
        }
        connection.setAutoCommit(true);
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        database.close();
    }
}
