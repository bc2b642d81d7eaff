package io.keyhit.table.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Oracle. */
final class OracleDialect extends SqlDialect {
    private static final int MOST_DIGITS = 38;
    private static final int GREATEST_EXPONENT = 125;

    /** Oracle's SERIALIZABLE is a snapshot, and takes no locks. */
    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        connection.setAutoCommit(false);
    }

    @Override
    void start(Connection connection, ZoneId zone) throws SQLException {
        execute(
                connection,
                "ALTER SESSION SET TIME_ZONE = '" + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()) + "'");
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.DELIMITED_STRINGS);
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "date" -> SqlType.TIMESTAMP;
            case "timestamp with time zone", "timestamp with local time zone" -> SqlType.INSTANT;
            case "binary_double" -> SqlType.DOUBLE;
            case "binary_float" -> SqlType.FLOAT;
            default -> super.kind(jdbcType, typeName);
        };
    }

    @Override
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        if (value instanceof BigDecimal number && Math.abs(number.precision() - number.scale()) > GREATEST_EXPONENT) {
            return null;
        }
        return super.comparand(
                column, value instanceof BigDecimal number ? number.round(new MathContext(MOST_DIGITS + 2)) : value);
    }

    /** Padding is ignored only between two CHARs, and a bound value is not one. */
    @Override
    public String marker(SqlColumn column) {
        return column.kind() == SqlType.CHAR ? "CAST(? AS " + column.typeName() + "(" + column.precision() + "))" : "?";
    }

    @Override
    String anyRow(List<String> operands, List<String> markers, int count) {
        return row(operands) + " IN (" + repeat(row(markers), ", ", count) + ")";
    }
}
