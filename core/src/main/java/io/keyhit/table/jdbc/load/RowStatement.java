package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A statement that is run for each row.
 *
 * @param positions for each marker, the position of its value among the columns
 */
record RowStatement(Statements statements, String sql, List<SqlColumn> columns, List<Integer> positions) {
    static RowStatement insert(Statements statements, String table, List<SqlColumn> columns) {
        return new RowStatement(
                statements,
                "INSERT INTO " + table + " (" + statements.list(columns) + ") VALUES " + markers(columns),
                columns,
                IntStream.range(0, columns.size()).boxed().toList());
    }

    /** Runs it for one row, and returns how many of the table's it has met. */
    int run(Rows.Row row) {
        return use(row, PreparedStatement::executeUpdate);
    }

    /** Runs a query that gives a count for one row. */
    long count(Rows.Row row) {
        return use(row, Statements::number);
    }

    private <T> T use(Rows.Row row, Statements.Use<T> use) {
        return statements.use(Sql.of(sql), statement -> {
            try {
                bind(statement, 0, row);
                return use.apply(statement);
            } catch (SQLException e) {
                throw statements.failure(sql, e, row.number());
            }
        });
    }

    /** Runs it for all rows in one go. A count is negative if the driver does not tell it. */
    int[] run(List<Rows.Row> rows) {
        return rows.isEmpty()
                ? new int[0]
                : statements.use(Sql.of(sql), statement -> {
                    for (Rows.Row row : rows) {
                        bind(statement, 0, row);
                        statement.addBatch();
                    }
                    return statement.executeBatch();
                });
    }

    /** Runs an {@link #insert} for all rows, with several to a statement where that is quicker than a batch. */
    void insertAll(List<Rows.Row> rows) {
        int most = statements.dialect().valuesAnInsert() / columns.size();
        if (most <= 1) {
            run(rows);
            return;
        }
        for (int from = 0; from < rows.size(); from += most) {
            List<Rows.Row> some = rows.subList(from, Math.min(rows.size(), from + most));
            statements.use(Sql.of(sql + (", " + markers(columns)).repeat(some.size() - 1)), statement -> {
                for (int i = 0; i < some.size(); i++) {
                    bind(statement, i * columns.size(), some.get(i));
                }
                return statement.executeUpdate();
            });
        }
    }

    private static String markers(List<SqlColumn> columns) {
        return "(" + StringUtils.repeat("?", ", ", columns.size()) + ")";
    }

    private void bind(PreparedStatement statement, int before, Rows.Row row) throws SQLException {
        for (int i = 0; i < positions.size(); i++) {
            SqlColumn column = columns.get(positions.get(i));
            Object value = row.value(positions.get(i), column);
            if (value == null) {
                statement.setNull(before + i + 1, statements.dialect().nullType(column));
            } else {
                statements
                        .database()
                        .dialect()
                        .bind(statement, before + i + 1, statements.dialect().bound(column, value));
            }
        }
    }
}
