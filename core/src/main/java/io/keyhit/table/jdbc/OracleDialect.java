package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException.Owner;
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
    private static final int VALUE_TOO_LARGE = 12899;

    /** A wrong or empty password, no right to log in, a locked account and an expired password. */
    private static final Set<Integer> REFUSED_LOGINS = Set.of(1005, 1017, 1045, 28000, 28001);

    /** Oracle's SERIALIZABLE is a snapshot, and takes no locks. */
    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        connection.setAutoCommit(false);
    }

    @Override
    void start(Session session) throws SQLException {
        ZoneId zone = session.database().endpoint().zone();
        execute(
                session.connection(),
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

    @Override
    boolean refusesLogin(SQLException failure) {
        return REFUSED_LOGINS.contains(failure.getErrorCode());
    }

    /** The driver gives the state 72000 to a value that is too long, and to what a trigger raises. */
    @Override
    Owner blame(SQLException failure) {
        int code = failure.getErrorCode();
        return code == VALUE_TOO_LARGE || (code >= 20000 && code <= 20999) ? Owner.DATA : super.blame(failure);
    }
}
