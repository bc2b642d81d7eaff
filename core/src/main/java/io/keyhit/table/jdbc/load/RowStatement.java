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
                "INSERT INTO " + table + " (" + statements.list(columns) + ") VALUES ("
                        + StringUtils.repeat("?", ", ", columns.size()) + ")",
                columns,
                IntStream.range(0, columns.size()).boxed().toList());
    }

    /** Runs it for one row, and returns how many of the table's it has met. */
    int run(Rows.Row row) {
        return statements.use(Sql.of(sql), statement -> {
            try {
                bind(statement, row);
                return statement.executeUpdate();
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
                        bind(statement, row);
                        statement.addBatch();
                    }
                    return statement.executeBatch();
                });
    }

    private void bind(PreparedStatement statement, Rows.Row row) throws SQLException {
        for (int i = 0; i < positions.size(); i++) {
            SqlColumn column = columns.get(positions.get(i));
            Object value = row.value(positions.get(i), column);
            if (value == null) {
                statement.setNull(i + 1, statements.dialect().nullType(column));
            } else {
                statements.database().dialect().bind(statement, i + 1, value);
            }
        }
    }
}
