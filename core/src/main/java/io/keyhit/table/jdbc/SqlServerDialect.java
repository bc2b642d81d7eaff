package io.keyhit.table.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** SQL Server. */
final class SqlServerDialect extends SqlDialect {
    private static final int SNAPSHOT_ISOLATION = 4096;

    @Override
    void holdState(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet allowed = statement.executeQuery(
                        "SELECT 1 FROM sys.databases WHERE name = DB_NAME() AND snapshot_isolation_state = 1")) {
            if (allowed.next()) {
                connection.setTransactionIsolation(SNAPSHOT_ISOLATION);
            }
        }
        super.holdState(connection);
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.BRACKET_NAMES, SqlLexer.Feature.NESTED_COMMENTS);
    }

    /** Only a limit that the optimizer cannot see through keeps the sort. */
    @Override
    Sql keepingOrder(Sql query) {
        return query.plus(" OFFSET 0 ROWS FETCH NEXT 9223372036854775807 ROWS ONLY");
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "datetimeoffset" -> SqlType.INSTANT;
            // The driver spells it in capitals, and a key that is none fails the query.
            case "uniqueidentifier" -> SqlType.OTHER;
            default -> super.kind(jdbcType, typeName);
        };
    }

    /** A DATETIME of .003 seconds compares as .00333. */
    @Override
    public boolean compares(SqlColumn column) {
        return super.compares(column) && !column.typeName().equals("datetime");
    }

    /** Keys are sent as Unicode, which would defeat the index of a column that is not. */
    @Override
    public String marker(SqlColumn column) {
        boolean narrow =
                column.typeName().equals("varchar") || column.typeName().equals("char");
        return narrow && column.collation().matches("\\w+")
                ? "CAST(? COLLATE " + column.collation() + " AS VARCHAR(MAX))"
                : "?";
    }

    @Override
    List<SqlColumn> complete(List<SqlColumn> columns, Sql relation, Session session) throws SQLException {
        if (!relation.values().isEmpty()) {
            return columns;
        }
        Sql described = Sql.value("SELECT * FROM " + relation.text())
                .between(
                        "SELECT collation_name FROM sys.dm_exec_describe_first_result_set(",
                        ", NULL, 0) ORDER BY column_ordinal");
        List<SqlColumn> completed = new ArrayList<>();
        try (PreparedStatement statement = session.inquire(described);
                ResultSet result = statement.executeQuery()) {
            for (SqlColumn column : columns) {
                completed.add(
                        result.next() && result.getString(1) != null ? column.collated(result.getString(1)) : column);
            }
        }
        return completed;
    }
}
