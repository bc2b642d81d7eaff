package io.keyhit.table.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Db2. */
final class Db2Dialect extends SqlDialect {
    @Override
    String orderOf(String alias) {
        return " ORDER BY ORDER OF " + alias;
    }

    /** Without it, a cursor may lock its rows and come one row at a time. */
    @Override
    String readOnlyClause() {
        return " FOR READ ONLY";
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return typeName.equals("decfloat") ? SqlType.DECIMAL : super.kind(jdbcType, typeName);
    }

    @Override
    public boolean compares(SqlColumn column) {
        return super.compares(column) && !column.typeName().equals("decfloat");
    }

    /** Not every version of the driver gives java.time's classes, and all spell times in ISO form. */
    @Override
    ValueReader reader(SqlColumn column) {
        return column.kind().type().isTime() ? ValueReader.standard(SqlType.TEXT) : super.reader(column);
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        Object bound = value instanceof LocalDateTime time
                ? time.format(
                        java.time.format.DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT))
                : value instanceof LocalDate ? value.toString() : value;
        super.bind(statement, index, bound);
    }

    /** A marker takes its column's type, and a value that is too large for that fails the query. */
    @Override
    public String marker(SqlColumn column) {
        return switch (column.kind()) {
            case INTEGER -> "CAST(? AS BIGINT)";
            case DECIMAL -> "CAST(? AS DECFLOAT(34))";
            default -> "?";
        };
    }

    @Override
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        boolean tooLong = value instanceof String text
                && column.precision() > 0
                && text.codePointCount(0, text.length()) > column.precision();
        return tooLong ? null : super.comparand(column, value);
    }
}
