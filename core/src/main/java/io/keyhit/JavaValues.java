package io.keyhit;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.CutCharacter;
import io.keyhit.data.NumberVector;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Java's values as Keyhit's, and back. They come in as text, so that they are read by the rules of any other input. */
final class JavaValues {
    private static final int MOST_EXPECTED_BYTES = 256;

    private JavaValues() {}

    /** Text is untyped, as that of a file is. */
    static Type typeOf(Object value) {
        if (value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum<?>
                || value instanceof UUID) {
            return Type.UNTYPED;
        }
        if (value instanceof Number) {
            return value instanceof BigDecimal || value instanceof Double || value instanceof Float
                    ? Type.NUMBER
                    : Type.INTEGER;
        }
        if (value instanceof Boolean) {
            return Type.BOOLEAN;
        }
        if (value instanceof LocalDate || value instanceof java.sql.Date) {
            return Type.DATE;
        }
        if (value instanceof LocalDateTime || value instanceof Timestamp) {
            return Type.TIMESTAMP;
        }
        if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return Type.INSTANT;
        }
        throw KeyhitException.job("a " + value.getClass().getTypeName()
                + " cannot be a value. Give text, a number, a boolean, or a date or time of java.time.");
    }

    static String text(Object value) {
        if (value instanceof String text) {
            return text;
        }
        return switch (typeOf(value)) {
            case NUMBER ->
                value instanceof BigDecimal || Double.isFinite(((Number) value).doubleValue())
                        ? plain(new BigDecimal(value.toString()))
                        : value.toString();
            case INSTANT -> Instant.from((TemporalAccessor) value).toString();
            default -> value.toString();
        };
    }

    /** The text of a value that is given to a job or to its options. */
    static String text(Object value, Place place) {
        String text = text(value);
        try {
            CutCharacter.check(text);
        } catch (CutCharacter e) {
            throw place.mistake(e.getMessage());
        }
        return text;
    }

    /** One past the limits keeps its exponent, which could stand for any number of digits. */
    private static String plain(BigDecimal number) {
        return NumberVector.isWithinLimits(number) ? number.toPlainString() : number.toString();
    }

    /** Some values of a table's column, as text. The first is in the row with the number {@code firstRow}. */
    static TextVector column(
            String table, String column, long firstRow, int count, IntFunction<@Nullable Object> values) {
        long firstLength = count > 0 && values.apply(0) instanceof String first ? first.length() : 0;
        TextBuilder text = new TextBuilder(count, count * (Math.min(firstLength, MOST_EXPECTED_BYTES) + 8));
        for (int row = 0; row < count; row++) {
            Object value = values.apply(row);
            if (value != null) {
                try {
                    text.appendChecked(text(value));
                } catch (CutCharacter e) {
                    throw e.in(table, firstRow + row, column);
                }
                text.end(row);
            }
        }
        return text.build();
    }

    static @Nullable Object of(Vector values, int row, Type type) {
        if (values.isNull(row)) {
            return null;
        }
        if (values instanceof NumberVector numbers) {
            return numbers.decimal(row);
        }
        if (values instanceof TimeVector times) {
            return time(times, row, type);
        }
        return values instanceof BooleanVector truths ? (Object) truths.isTrue(row) : ((TextVector) values).string(row);
    }

    private static Object time(TimeVector times, int row, Type type) {
        LocalDateTime time = !times.isInfinite(row)
                ? times.dateTime(row)
                : times.seconds(row) < 0 ? LocalDateTime.MIN : LocalDateTime.MAX;
        return switch (type) {
            case DATE -> time.toLocalDate();
            case INSTANT -> time.toInstant(ZoneOffset.UTC);
            default -> time;
        };
    }
}
