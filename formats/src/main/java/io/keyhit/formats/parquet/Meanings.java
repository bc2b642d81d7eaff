package io.keyhit.formats.parquet;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.Limits;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vectors;
import io.keyhit.data.Words;
import io.keyhit.error.KeyhitException;
import io.keyhit.formats.Doubles;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Chooses a column's {@link Meaning}, by its logical type or the converted type that older writers give in its place. */
final class Meanings {
    private static final long MILLIS = 1_000;
    private static final long MICROS = 1_000_000;
    private static final long NANOS = 1_000_000_000;
    private static final long JULIAN_1970 = 2_440_588;
    private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * TimeVector.SECONDS_A_DAY;
    private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * TimeVector.SECONDS_A_DAY;
    private static final int UUID_BYTES = 16;
    /** More than a number within the limits takes. */
    private static final int LONGEST_DECIMAL = Limits.NUMBER_DIGITS / 2;
    /** The id of the logical type of half-precision numbers, which older releases of the library have no method for. */
    private static final int FLOAT16 = 15;

    /** Sets a row to a stored value, and returns null; or else returns the value's text. */
    private interface Setter<V> {
        @Nullable
        String set(V vector, int row, long word, byte[] bytes);
    }

    private Meanings() {}

    /**
     * Null for a column that cannot be read.
     *
     * @param isDeclared whether the job gives it a type, which says that bare bytes are text
     */
    static @Nullable Meaning of(SchemaElement column, boolean isDeclared) throws IOException {
        LogicalType logical = column.isSetLogicalType() ? requireNonNull(column.getLogicalType()) : new LogicalType();
        ConvertedType converted = column.getConverted_type();
        if (logical.isSetUNKNOWN()) {
            return new Meaning(Type.UNTYPED, false, (page, from, count, misfits) -> Vectors.nulls(Type.UNTYPED, count));
        }
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : column.getScale();
        boolean isDecimal = logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL;
        Damage.require(!isDecimal || (scale >= 0 && scale <= Limits.NUMBER_EXPONENT));
        return switch (requireNonNull(column.getType())) {
            case BOOLEAN -> booleans();
            case INT32 -> isDecimal ? signed(Type.NUMBER, scale) : ofInteger(logical, converted, 0xFFFF_FFFFL);
            case INT64 -> isDecimal ? signed(Type.NUMBER, scale) : ofInteger(logical, converted, -1);
            case INT96 -> julianTimestamps();
            case FLOAT ->
                numbers(
                        Type.NUMBER,
                        (into, row, word, bytes) -> set(into, row, Float.intBitsToFloat((int) word), true));
            case DOUBLE ->
                numbers(Type.NUMBER, (into, row, word, bytes) -> set(into, row, Double.longBitsToDouble(word), false));
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                isDecimal ? longDecimals(scale) : ofBytes(column, logical, isDeclared);
        };
    }

    private static Meaning ofInteger(LogicalType logical, @Nullable ConvertedType converted, long mask) {
        if (logical.isSetTIMESTAMP()) {
            return timestamps(
                    logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.INSTANT : Type.TIMESTAMP,
                    perSecond(requireNonNull(logical.getTIMESTAMP().getUnit())));
        }
        if (logical.isSetTIME()) {
            return timesOfDay(perSecond(requireNonNull(logical.getTIME().getUnit())));
        }
        if (logical.isSetDATE()) {
            return dates();
        }
        boolean isUnsigned = logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned();
        return switch (converted != null ? converted : isUnsigned ? ConvertedType.UINT_64 : ConvertedType.INT_64) {
            case DATE -> dates();
            case TIMESTAMP_MILLIS -> timestamps(Type.INSTANT, MILLIS);
            case TIMESTAMP_MICROS -> timestamps(Type.INSTANT, MICROS);
            case TIME_MILLIS -> timesOfDay(MILLIS);
            case TIME_MICROS -> timesOfDay(MICROS);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> unsigned(mask);
            default -> signed(Type.INTEGER, 0);
        };
    }

    private static long perSecond(TimeUnit unit) {
        return unit.isSetMILLIS() ? MILLIS : unit.isSetMICROS() ? MICROS : NANOS;
    }

    private static @Nullable Meaning ofBytes(SchemaElement column, LogicalType logical, boolean isDeclared) {
        ConvertedType converted = column.getConverted_type();
        if (converted == ConvertedType.INTERVAL) {
            return null;
        }
        if (logical.isSetUUID() && column.getType_length() == UUID_BYTES) {
            return texts((word, bytes) -> new UUID(
                            bigEndian(bytes, Slice.start(word)), bigEndian(bytes, Slice.start(word) + Long.BYTES))
                    .toString());
        }
        if (logical.isSet() && logical.getSetField().getThriftFieldId() == FLOAT16) {
            return numbers(
                    Type.NUMBER,
                    (into, row, word, bytes) -> set(into, row, half(Words.getInt(bytes, Slice.start(word))), true));
        }
        boolean isText = logical.isSetSTRING()
                || logical.isSetENUM()
                || logical.isSetJSON()
                || converted == ConvertedType.UTF8
                || converted == ConvertedType.ENUM
                || converted == ConvertedType.JSON;
        return isText || isDeclared
                ? new Meaning(
                        Type.TEXT,
                        true,
                        (page, from, count, misfits) ->
                                new TextVector(page.bytes(), Arrays.copyOfRange(page.words(), from, from + count)))
                : texts((word, bytes) ->
                        HexFormat.of().withUpperCase().formatHex(bytes, Slice.start(word), Slice.end(word)));
    }

    private static long bigEndian(byte[] bytes, int at) {
        return Long.reverseBytes(Words.get(bytes, at));
    }

    private static float half(int bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        float magnitude = exponent == 0x1F
                ? fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN
                : Math.scalb((float) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static <V> V fill(
            V vector, Setter<V> setter, PageValues page, int from, int count, Map<Integer, String> misfits) {
        for (int row = 0; row < count; row++) {
            String misfit =
                    page.has(from + row) ? setter.set(vector, row, page.words()[from + row], page.bytes()) : null;
            if (misfit != null) {
                misfits.put(row, misfit);
            }
        }
        return vector;
    }

    private static Meaning numbers(Type type, Setter<NumberVector> setter) {
        return new Meaning(
                type,
                false,
                (page, from, count, misfits) -> fill(new NumberVector(count), setter, page, from, count, misfits));
    }

    private static Meaning times(Type type, Setter<TimeVector> setter) {
        return new Meaning(
                type,
                false,
                (page, from, count, misfits) -> fill(new TimeVector(count, type), setter, page, from, count, misfits));
    }

    private interface Speller {
        String spell(long word, byte[] bytes);
    }

    private static Meaning texts(Speller speller) {
        Setter<TextBuilder> setter = (into, row, word, bytes) -> {
            into.set(row, speller.spell(word, bytes));
            return null;
        };
        return new Meaning(
                Type.TEXT,
                false,
                (page, from, count, misfits) -> fill(new TextBuilder(count), setter, page, from, count, misfits)
                        .build());
    }

    private static Meaning booleans() {
        Setter<BooleanVector> setter = (into, row, word, bytes) -> {
            into.set(row, word != 0);
            return null;
        };
        return new Meaning(
                Type.BOOLEAN,
                false,
                (page, from, count, misfits) -> fill(new BooleanVector(count), setter, page, from, count, misfits));
    }

    private static Meaning signed(Type type, int scale) {
        return numbers(type, (into, row, word, bytes) -> {
            into.set(row, word, scale);
            return null;
        });
    }

    private static Meaning unsigned(long mask) {
        return numbers(Type.INTEGER, (into, row, word, bytes) -> {
            if ((word & mask) >= 0) {
                into.set(row, word & mask, 0);
            } else {
                into.set(row, new BigDecimal(Long.toUnsignedString(word)));
            }
            return null;
        });
    }

    private static @Nullable String set(NumberVector into, int row, double value, boolean single) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        Doubles.set(into, row, value, single);
        return null;
    }

    /** Two's complement, the highest byte first. */
    private static Meaning longDecimals(int scale) {
        return numbers(Type.NUMBER, (into, row, word, bytes) -> {
            int at = Slice.start(word);
            int end = Slice.end(word);
            while (end - at > Long.BYTES && bytes[at] == bytes[at + 1] >> 7) {
                at++;
            }
            if (end - at <= Long.BYTES) {
                into.set(row, at == end ? 0 : bigEndian(bytes, at) >> (Long.SIZE - 8 * (end - at)), scale);
                return null;
            }
            BigDecimal value =
                    end - at > LONGEST_DECIMAL ? null : new BigDecimal(new BigInteger(bytes, at, end - at), scale);
            if (value == null || !NumberVector.isWithinLimits(value)) {
                throw KeyhitException.data("a decimal in a Parquet file " + Limits.PAST_NUMBERS);
            }
            into.set(row, value);
            return null;
        });
    }

    private static Meaning dates() {
        return times(
                Type.DATE,
                (into, row, word, bytes) -> Math.abs(word) == Parquet.INFINITE_DATE
                        ? setInfinite(into, row, word)
                        : setTime(into, row, (long) (int) word * TimeVector.SECONDS_A_DAY, 0));
    }

    private static Meaning timestamps(Type type, long perSecond) {
        long nanosEach = NANOS / perSecond;
        return times(
                type,
                (into, row, word, bytes) -> Math.abs(word) == Parquet.INFINITE_TIME
                        ? setInfinite(into, row, word)
                        : setTime(
                                into, row, Math.floorDiv(word, perSecond), Math.floorMod(word, perSecond) * nanosEach));
    }

    /** The nanoseconds of the day, then its Julian number. */
    private static Meaning julianTimestamps() {
        return times(Type.TIMESTAMP, (into, row, word, bytes) -> {
            long nanos = Words.get(bytes, Slice.start(word));
            long day = Words.getInt(bytes, Slice.start(word) + Long.BYTES) - JULIAN_1970;
            return setTime(
                    into,
                    row,
                    day * TimeVector.SECONDS_A_DAY + Math.floorDiv(nanos, NANOS),
                    Math.floorMod(nanos, NANOS));
        });
    }

    private static @Nullable String setInfinite(TimeVector into, int row, long sign) {
        into.set(row, sign < 0 ? TimeVector.MINUS_INFINITY : TimeVector.INFINITY, 0);
        return null;
    }

    private static @Nullable String setTime(TimeVector into, int row, long seconds, long nanos) {
        if (seconds < FIRST_SECOND || seconds >= END_SECOND) {
            return Instant.ofEpochSecond(seconds, nanos).toString();
        }
        into.set(row, seconds, (int) nanos);
        return null;
    }

    private static Meaning timesOfDay(long perSecond) {
        long perDay = perSecond * TimeVector.SECONDS_A_DAY;
        return texts((word, bytes) -> word == perDay
                ? "24:00:00"
                : DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.ofNanoOfDay(Math.floorMod(word, perDay) * (NANOS / perSecond))));
    }
}
