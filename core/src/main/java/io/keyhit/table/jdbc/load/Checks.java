package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each kind of column can hold unchanged. Databases cut and round in silence, so none of this is left to them. */
final class Checks {
    /** Looks at a value that is not NULL. */
    interface Check {
        /** The rest of a sentence that starts with the value, or null if it fits. */
        @Nullable
        String problem(Vector values, int row);
    }

    private static final int DOUBLE_DIGITS = 15;
    private static final Pattern HEXADECIMAL = Pattern.compile("(?:\\p{XDigit}{2})*+");
    private static final Pattern FRACTION = Pattern.compile("\\.([0-9]*[1-9])");

    private static final Pattern DAY = Pattern.compile("[0-9]++([-/.])\\w++\\1[0-9]++[ T]");
    private static final Pattern OFFSET = Pattern.compile("(?i)[0-9m] *+([-+][0-9:]++|(?![ap]m$)[a-z][\\w/]*+)$");
    private static final Pattern UNCLEAR_DIGITS = Pattern.compile("-?([0-9]{1,5}|[0-9]{8,})(\\.[0-9]*+)?");
    private static final Pattern MEMBER = Pattern.compile("'((?:[^']|'')*+)'");

    private Checks() {}

    static Check of(SqlColumn column, LoadDialect dialect) {
        int places = dialect.places(column);
        Check standard = switch (column.kind()) {
            case TEXT, CHAR -> length(column);
            case INTEGER -> integer(dialect.bits(column), dialect.isUnsigned(column));
            case DECIMAL -> decimal(column.precision(), places);
            case DOUBLE, FLOAT -> both(decimal(column.precision(), places), binary(column.kind() == SqlType.FLOAT));
            case DATE -> both(Checks::timeOfDay, time(0, dialect.has(LoadDialect.Trait.INFINITY)));
            case TIMESTAMP, INSTANT -> time(places, dialect.has(LoadDialect.Trait.INFINITY));
            case BINARY -> Checks::hexadecimal;
            case OTHER ->
                column.jdbcType() == Types.TIME || column.jdbcType() == Types.TIME_WITH_TIMEZONE
                        ? both(clockTime(column.typeName().matches("timetz|.* with time zone")), fractions(places))
                        : fractions(places);
            case BOOLEAN, UUID, UNTYPED -> (values, row) -> null;
        };
        Check own = dialect.check(column);
        return own == null ? standard : both(standard, own);
    }

    /** For a column that will be made to measure. */
    static Check ofNew(SqlColumn column) {
        return column.kind() == SqlType.DATE ? Checks::timeOfDay : (values, row) -> null;
    }

    private static Check both(Check first, Check second) {
        return (values, row) -> {
            String problem = first.problem(values, row);
            return problem != null ? problem : second.problem(values, row);
        };
    }

    private static Check length(SqlColumn column) {
        int most = column.precision() > 0 ? column.precision() : Integer.MAX_VALUE;
        return (values, row) -> {
            TextVector text = (TextVector) values;
            if (Slice.length(text.slice(row)) <= most) {
                return null;
            }
            String value = Rows.unpadded(text.string(row), column);
            int length = value.codePointCount(0, value.length());
            return length <= most
                    ? null
                    : "has " + Wording.count(length, "character") + ", and the column holds " + most + ".";
        };
    }

    private static @Nullable String hexadecimal(Vector values, int row) {
        return HEXADECIMAL.matcher(((TextVector) values).string(row)).matches()
                ? null
                : "is not bytes as pairs of hexadecimal digits.";
    }

    /** For a binary column that pads shorter values with zeros. */
    static Check bytes(int count) {
        return (values, row) -> Slice.length(((TextVector) values).slice(row)) == 2L * count
                ? null
                : "is not " + Wording.count(count, "byte") + " long, as all of the column's values are.";
    }

    /** For text that the database reads, in which numbers have that many decimal places at most. */
    private static Check fractions(int places) {
        return (values, row) -> places != LoadDialect.ANY
                        && FRACTION.matcher(((TextVector) values).string(row))
                                .results()
                                .anyMatch(found -> found.group(1).length() > places)
                ? tooManyPlaces(places)
                : null;
    }

    /** Databases drop a date before a time of day and an offset after it, and differ on whether 1030 has hours or seconds. */
    private static Check clockTime(boolean hasOffset) {
        return (values, row) -> {
            String time = ((TextVector) values).string(row).strip();
            boolean fits = !DAY.matcher(time).find()
                    && !UNCLEAR_DIGITS.matcher(time).matches()
                    && (hasOffset || !OFFSET.matcher(time).find());
            return fits ? null : "is not a time of day alone, such as 09:30:00.";
        };
    }

    /** The members that the declaration of an ENUM or a SET lists, in their order. */
    static List<String> members(String declaration) {
        return MEMBER.matcher(declaration)
                .results()
                .map(member -> member.group(1).replace("''", "'"))
                .toList();
    }

    /** An ENUM would take a number for a member's position, and another letter case for the member's own. */
    static Check oneOf(List<String> members) {
        Set<String> allowed = Set.copyOf(members);
        return (values, row) -> allowed.contains(((TextVector) values).string(row)) ? null : noMember(members);
    }

    static String noMember(List<String> members) {
        return "is none of the column's values, which are " + Wording.list(members) + ".";
    }

    static long mostInteger(int bits, boolean unsigned) {
        return unsigned && bits < Long.SIZE ? (1L << bits) - 1 : (1L << (bits - 1)) - 1;
    }

    private static Check integer(int bits, boolean unsigned) {
        long most = mostInteger(bits, unsigned);
        long least = unsigned ? 0 : -most - 1;
        return (values, row) -> {
            NumberVector numbers = (NumberVector) values;
            if (!numbers.isWhole(row)) {
                return "is not an integer.";
            }
            boolean plain = numbers.isSmall(row) && numbers.scale(row) == 0;
            long value = plain ? numbers.unscaled(row) : numbers.decimal(row).longValue();
            return (plain || isLong(numbers.decimal(row))) && value >= least && value <= most
                    ? null
                    : "is outside the column's range, " + least + " to " + most + ".";
        };
    }

    private static Check decimal(int precision, int places) {
        return (values, row) -> {
            NumberVector numbers = (NumberVector) values;
            if (places == LoadDialect.ANY
                    || numbers.signum(row) == 0
                    || (numbers.isSmall(row)
                            && numbers.scale(row) <= places
                            && NumberVector.digits(Math.abs(numbers.unscaled(row))) - numbers.scale(row)
                                    <= precision - places)) {
                return null;
            }
            BigDecimal value = numbers.decimal(row).stripTrailingZeros();
            return value.scale() > places
                    ? tooManyPlaces(places)
                    : value.precision() - value.scale() > precision - places
                            ? "is too large: the column holds "
                                    + Wording.count(Math.max(0, precision - places), "digit") + " before the point."
                            : null;
        };
    }

    /** For decimals whose point floats. */
    static Check digits(int most) {
        return (values, row) ->
                ((NumberVector) values).decimal(row).stripTrailingZeros().precision() > most
                        ? "would be rounded: the column holds " + most + " digits."
                        : null;
    }

    private static String tooManyPlaces(int places) {
        return "would be rounded: the column holds "
                + (places < 0 ? "multiples of " + BigInteger.TEN.pow(-places) : Wording.count(places, "decimal place"))
                + ".";
    }

    /** A floating-point column is approximate by choice, but a number must keep its size and its whole part. */
    private static Check binary(boolean single) {
        return (values, row) -> {
            BigDecimal value = ((NumberVector) values).decimal(row);
            double size = Math.abs(single ? value.floatValue() : value.doubleValue());
            boolean ordinary = size > 0 && size < (single ? 0x1p24 : 0x1p53);
            return ordinary || survives(value, single)
                    ? null
                    : "is more than the column's floating-point numbers can hold.";
        };
    }

    private static @Nullable String timeOfDay(Vector values, int row) {
        TimeVector times = (TimeVector) values;
        return times.nanos(row) == 0 && times.seconds(row) % TimeVector.SECONDS_A_DAY == 0
                ? null
                : "has a time of day, and the column holds dates.";
    }

    private static Check time(int places, boolean hasInfinity) {
        return (values, row) -> {
            TimeVector times = (TimeVector) values;
            if (times.isInfinite(row) && !hasInfinity) {
                return "is not a time that this database has.";
            }
            return places(times.nanos(row)) > places
                    ? "would be rounded: the column holds " + Wording.count(places, "decimal place") + " of a second."
                    : null;
        };
    }

    /** The decimal places of a second that some nanoseconds need. */
    static int places(int nanos) {
        int places = nanos == 0 ? 0 : 9;
        for (int rest = nanos; places > 0 && rest % 10 == 0; rest /= 10) {
            places--;
        }
        return places;
    }

    static boolean isLong(BigDecimal number) {
        return BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
    }

    /** Whether the nearest {@code double}, or {@code float}, has all the digits of a number. */
    static boolean survives(BigDecimal number, boolean single) {
        if (!single && number.precision() <= DOUBLE_DIGITS && Math.abs(number.scale()) <= NumberVector.SMALL_DIGITS) {
            return true;
        }
        double nearest = single ? number.floatValue() : number.doubleValue();
        return Double.isFinite(nearest)
                && new BigDecimal(nearest)
                                .round(new MathContext(
                                        number.stripTrailingZeros().precision()))
                                .compareTo(number)
                        == 0;
    }
}
