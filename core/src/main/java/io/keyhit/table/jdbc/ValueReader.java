package io.keyhit.table.jdbc;

import io.keyhit.data.TextBuilder;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads one column of a result as text that Keyhit's own conversions understand. */
interface ValueReader {
    /** Appends the current row's value, and says whether there is one. */
    boolean read(ResultSet result, int column, TextBuilder out) throws SQLException;

    /** The reader that asks the driver for typed values, so that nothing depends on how it would spell them. */
    static ValueReader standard(SqlType kind) {
        return switch (kind) {
            case INTEGER ->
                (result, column, out) -> {
                    long value = result.getLong(column);
                    return !result.wasNull() && append(Long.toString(value), out);
                };
            case DECIMAL ->
                (result, column, out) -> {
                    BigDecimal value = result.getBigDecimal(column);
                    return value != null && append(value.toPlainString(), out);
                };
            case DOUBLE ->
                (result, column, out) -> {
                    double value = result.getDouble(column);
                    return !result.wasNull() && append(shortest(value, false), out);
                };
            case FLOAT ->
                (result, column, out) -> {
                    float value = result.getFloat(column);
                    return !result.wasNull() && append(shortest(value, true), out);
                };
            case BOOLEAN ->
                (result, column, out) -> {
                    boolean value = result.getBoolean(column);
                    return !result.wasNull() && append(value, out);
                };
            case DATE -> (result, column, out) -> append(result.getObject(column, LocalDate.class), out);
            case TIMESTAMP -> (result, column, out) -> append(result.getObject(column, LocalDateTime.class), out);
            case INSTANT -> (result, column, out) -> append(result.getObject(column, OffsetDateTime.class), out);
            case BINARY ->
                (result, column, out) -> {
                    byte[] value = result.getBytes(column);
                    return value != null
                            && append(HexFormat.of().withUpperCase().formatHex(value), out);
                };
            case TEXT, CHAR, UUID, OTHER, UNTYPED -> (result, column, out) -> append(result.getString(column), out);
        };
    }

    static boolean append(@Nullable Object value, TextBuilder out) {
        if (value != null) {
            out.appendChecked(value.toString());
        }
        return value != null;
    }

    /** The fewest digits that give the same binary number, without an exponent. */
    static String shortest(double value, boolean single) {
        String text = single ? Float.toString((float) value) : Double.toString(value);
        return Double.isFinite(value)
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }
}
