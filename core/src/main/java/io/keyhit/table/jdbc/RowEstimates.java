package io.keyhit.table.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Asks a database how many rows a table or a query has, without having it count them. An estimate only ever chooses a strategy. */
final class RowEstimates {
    private static final Pattern PLANNED_ROWS = Pattern.compile("rows=(\\d{1,18})");
    /** Counting this many takes a few milliseconds. */
    private static final int COUNTED_ROWS = 50_000;

    private final SqlRelation relation;
    private final Session session;

    private RowEstimates(SqlRelation relation, Session session) {
        this.relation = relation;
        this.session = session;
    }

    /** A guess, or -1. */
    static long of(SqlRelation relation, List<Sql> filters) {
        try (Readers.Lease lease = relation.database().readers().lease(Readers.State.ANY)) {
            try {
                return relation.isNestable()
                        ? new RowEstimates(relation, lease.session()).estimate(relation.select("*", filters, false))
                        : -1;
            } catch (SQLException | NumberFormatException e) {
                lease.session().rollBack();
                return -1;
            }
        } catch (SQLException e) {
            // If the session is broken, its next user finds out.
            return -1;
        }
    }

    private long estimate(Sql rows) throws SQLException {
        TableName table = relation.table();
        Product product = relation.database().product();
        if (product == Product.POSTGRESQL) {
            java.util.regex.Matcher planned = PLANNED_ROWS.matcher(first(rows.between("EXPLAIN ", "")));
            return planned.find() ? Long.parseLong(planned.group(1)) : -1;
        }
        if (table == null) {
            return -1;
        }
        TableName.Scope scope = table.scope(session);
        List<Object> name =
                List.of(String.valueOf(scope.schema() == null ? scope.catalog() : scope.schema()), table.own());
        return switch (product) {
            case MARIADB -> ofMariaDb(table, name);
            case H2 ->
                number(
                        "SELECT row_count_estimate FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type <> 'VIEW'",
                        name);
            case SQL_SERVER ->
                number(
                        "SELECT SUM(rows) FROM sys.partitions WHERE object_id = OBJECT_ID(?) AND index_id < 2",
                        List.of(table.sql()));
            case ORACLE -> number("SELECT num_rows FROM all_tables WHERE owner = ? AND table_name = ?", name);
            case DB2 -> number("SELECT card FROM syscat.tables WHERE tabschema = ? AND tabname = ?", name);
            case DUCKDB ->
                number("SELECT estimated_size FROM duckdb_tables() WHERE schema_name = ? AND table_name = ?", name);
            case SQLITE -> ofSqlite(table);
            case POSTGRESQL, STANDARD -> -1;
        };
    }

    /** Its figure lags behind a load, so a low one is checked. */
    private long ofMariaDb(TableName table, List<Object> name) throws SQLException {
        long known = number(
                "SELECT table_rows FROM information_schema.tables WHERE table_schema = ? AND table_name = ?", name);
        return known < 0 || known >= COUNTED_ROWS ? known : firstRows(table);
    }

    private long firstRows(TableName table) throws SQLException {
        return number(
                "SELECT COUNT(*) FROM (SELECT 1 FROM " + table.sql() + " LIMIT " + COUNTED_ROWS + ") t", List.of());
    }

    /** A small table is counted. A large one has at most as many rows as its rows' numbers span, and its file has room for. */
    private long ofSqlite(TableName table) throws SQLException {
        if (number(
                        "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE",
                        List.of(table.own()))
                == 0) {
            return -1;
        }
        long counted = firstRows(table);
        if (counted < COUNTED_ROWS) {
            return counted;
        }
        long room = number("SELECT page_count * page_size / 10 FROM pragma_page_count, pragma_page_size", List.of());
        try {
            return Math.min(
                    room,
                    number(
                            "SELECT (SELECT MAX(rowid) FROM " + table.sql() + ") - (SELECT MIN(rowid) FROM "
                                    + table.sql() + ") + 1",
                            List.of()));
        } catch (SQLException | NumberFormatException e) {
            // It is a table WITHOUT ROWID.
            return room;
        }
    }

    private long number(String query, List<Object> values) throws SQLException {
        return Long.parseLong(first(new Sql(query, values)));
    }

    private String first(Sql query) throws SQLException {
        try (PreparedStatement statement = session.inquire(query);
                ResultSet result = statement.executeQuery()) {
            return result.next() && result.getString(1) != null ? result.getString(1) : "-1";
        }
    }
}
