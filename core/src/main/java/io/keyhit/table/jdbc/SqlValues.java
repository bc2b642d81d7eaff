package io.keyhit.table.jdbc;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects that {@link SqlDialect#bind} takes: String, Long, BigDecimal, Double, Boolean, LocalDate,
 * LocalDateTime and OffsetDateTime. Infinite times are their class's MIN and MAX.
 */
public final class SqlValues {
    private static final int MOST_DIGITS = 38;
    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private SqlValues() {}

    /** A value of a type that is not NULL, exactly. */
    public static Object of(Vector values, int row, Type type) {
        if (values instanceof NumberVector numbers) {
            return numbers.isSmall(row) && numbers.scale(row) == 0
                    ? (Object) numbers.unscaled(row)
                    : numbers.decimal(row);
        } else if (values instanceof BooleanVector booleans) {
            return booleans.isTrue(row);
        } else if (values instanceof TimeVector times) {
            return time(times, row, type);
        }
        return ((TextVector) values).string(row);
    }

    private static Object time(TimeVector times, int row, Type type) {
        if (type == Type.INSTANT && times.isInfinite(row)) {
            return times.seconds(row) < 0 ? OffsetDateTime.MIN : OffsetDateTime.MAX;
        }
        LocalDateTime time = !times.isInfinite(row)
                ? times.dateTime(row)
                : times.seconds(row) < 0 ? LocalDateTime.MIN : LocalDateTime.MAX;
        return type == Type.DATE ? time.toLocalDate() : type == Type.INSTANT ? time.atOffset(ZoneOffset.UTC) : time;
    }

    /** {@code infinity} or {@code -infinity} if the value is one of those, else null. */
    public static @Nullable String infinity(Object value) {
        if (value.equals(LocalDate.MAX) || value.equals(LocalDateTime.MAX) || value.equals(OffsetDateTime.MAX)) {
            return "infinity";
        }
        return value.equals(LocalDate.MIN) || value.equals(LocalDateTime.MIN) || value.equals(OffsetDateTime.MIN)
                ? "-infinity"
                : null;
    }

    /**
     * A value in a column's own type, so that an index on it serves: the same value or one next to it, with none that the
     * column could hold in between. Null if the value lies outside the type.
     */
    static @Nullable Object nearest(Vector values, int row, SqlColumn column) {
        Object value = of(values, row, column.kind().type());
        return switch (column.kind()) {
            case INTEGER -> value instanceof BigDecimal decimal ? wholePart(decimal) : value;
            case DECIMAL -> decimal(((NumberVector) values).decimal(row), column);
            case DOUBLE -> finite(((Number) value).doubleValue());
            case UUID -> UUID.matcher((String) value).matches() ? value : null;
            default -> value;
        };
    }

    /** Values as the text of one array, as PostgreSQL reads it. */
    public static String array(List<Object> values) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object value : values) {
            if (value instanceof String text) {
                array.add('"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            } else {
                String infinity = value instanceof Number ? null : infinity(value);
                array.add(infinity == null ? value.toString() : infinity);
            }
        }
        return array.toString();
    }

    private static @Nullable Long wholePart(BigDecimal value) {
        BigInteger whole = value.toBigInteger();
        return whole.bitLength() < Long.SIZE ? whole.longValue() : null;
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private static @Nullable BigDecimal decimal(BigDecimal value, SqlColumn column) {
        if (column.precision() <= 0 || column.scale() < 0) {
            return value;
        }
        BigDecimal cut = value.scale() > column.scale() ? value.setScale(column.scale(), RoundingMode.DOWN) : value;
        return cut.precision() - cut.scale() <= Math.max(column.precision(), MOST_DIGITS) - column.scale() ? cut : null;
    }
}
