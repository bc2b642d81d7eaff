package io.keyhit.cli.support;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;

/** An empty database that lasts for one test. Its own statements quote names with double quotes on every kind. */
public final class Database implements AutoCloseable {
    private final DatabaseKind kind;
    private final String name = "keyhit_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;
    private final Connection connection;

    /** Creates the database, with its file in the folder if it needs one. */
    public Database(DatabaseKind kind, Path folder) throws SQLException {
        this.kind = kind;
        this.url = switch (kind) {
            case SQLITE -> "jdbc:sqlite:" + folder.resolve(name + ".db");
            // Headers keep the database's spelling, which would otherwise be in capitals on H2 alone.
            case H2 -> "jdbc:h2:mem:" + name + ";DATABASE_TO_LOWER=TRUE";
            case POSTGRESQL, MARIADB -> kind.serverUrl().replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
        };
        administer("CREATE DATABASE " + name);
        this.connection = DriverManager.getConnection(url, settings(kind));
    }

    /** A connection with the driver's own settings, except that MariaDB's does not insist on TLS, which the tests' server lacks. */
    public static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url.startsWith("jdbc:mariadb:") ? url + "&sslMode=disable" : url);
    }

    private static Properties settings(DatabaseKind kind) {
        var settings = new Properties();
        if (kind == DatabaseKind.SQLITE) {
            settings.setProperty("synchronous", "OFF");
        } else if (kind == DatabaseKind.MARIADB) {
            settings.setProperty("sslMode", "disable");
            settings.setProperty("allowMultiQueries", "true");
            settings.setProperty(
                    "initSql", "SET sql_mode = CONCAT(@@sql_mode, ',ANSI_QUOTES'), lock_wait_timeout = 20");
        }
        return settings;
    }

    public DatabaseKind kind() {
        return kind;
    }

    public String url() {
        return url;
    }

    /** Runs statements, with semicolons between them. */
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (kind == DatabaseKind.SQLITE) {
                // Its execute() runs the first statement only.
                statement.executeUpdate(sql);
            } else {
                statement.execute(sql);
            }
        }
    }

    /** Returns a line for each row: the values as the driver spells them, or NULL, with commas between. */
    public List<String> select(String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(Objects.toString(rows.getString(column), "NULL"));
                }
                lines.add(String.join(",", values));
            }
        }
        return lines;
    }

    /** Drops the database. PostgreSQL refuses while anyone is connected, which shows a connection left open. */
    @Override
    public void close() throws SQLException {
        connection.close();
        administer("DROP DATABASE " + name);
    }

    private void administer(String sql) throws SQLException {
        if (kind.isServer()) {
            try (Connection server = DriverManager.getConnection(kind.serverUrl(), settings(kind));
                    Statement statement = server.createStatement()) {
                statement.execute(sql);
            }
        }
    }
}
