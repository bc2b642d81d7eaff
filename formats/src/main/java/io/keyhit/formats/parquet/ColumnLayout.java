package io.keyhit.formats.parquet;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** How a column is stored. Values that none of Parquet's types holds exactly are stored as their text. */
record ColumnLayout(SchemaElement element, Encoder encoder) {
    private static final int WIDE_DIGITS = 38;
    private static final int WIDE_BYTES = 16;

    /** Appends values that are not NULL in the plain encoding. Booleans must come a whole page at a time. */
    interface Encoder {
        void append(Vector values, Selection rows, TextBuilder out);
    }

    /** One value as an integer. */
    private interface Word {
        long of(Vector values, int row);
    }

    static ColumnLayout of(String name, Type type, Extent extent) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        return switch (type) {
            case NULL, UNTYPED, TEXT -> text(element);
            case BOOLEAN -> new ColumnLayout(element.setType(BOOLEAN), ColumnLayout::appendBits);
            case INTEGER ->
                extent.isPastLongs()
                        ? decimals(element, extent.wholeDigits(), 0)
                        : new ColumnLayout(element.setType(INT64), unscaled(0));
            case NUMBER -> decimals(element, extent.wholeDigits(), extent.scale());
            case DATE -> dates(element);
            case TIMESTAMP, INSTANT ->
                extent.hasNanos() && extent.isPastNanos()
                        ? text(element)
                        : timestamps(element, type == Type.INSTANT, extent.hasNanos());
        };
    }

    boolean isText() {
        return element.getType() == BYTE_ARRAY;
    }

    private static ColumnLayout text(SchemaElement element) {
        element.setType(BYTE_ARRAY)
                .setConverted_type(ConvertedType.UTF8)
                .setLogicalType(LogicalType.STRING(new StringType()));
        return new ColumnLayout(element, (values, rows, out) -> {
            TextVector text = values.text(rows);
            for (int i = 0; i < rows.count(); i++) {
                appendWord(Slice.length(text.slice(rows.row(i))), Integer.BYTES, out);
                out.append(text, rows.row(i));
            }
        });
    }

    private static void appendWord(long word, int size, TextBuilder out) {
        Words.put(out.reserve(Long.BYTES), out.position(), word);
        out.moveTo(out.position() + size);
    }

    private static Encoder words(int size, Word word) {
        return (values, rows, out) -> {
            for (int i = 0; i < rows.count(); i++) {
                appendWord(word.of(values, rows.row(i)), size, out);
            }
        };
    }

    private static void appendBits(Vector values, Selection rows, TextBuilder out) {
        for (int first = 0; first < rows.count(); first += 8) {
            int bits = 0;
            for (int i = first; i < Math.min(first + 8, rows.count()); i++) {
                bits |= (((BooleanVector) values).isTrue(rows.row(i)) ? 1 : 0) << (i - first);
            }
            appendWord(bits, 1, out);
        }
    }

    /** The precision is the most that its bytes hold, so that it seldom differs from one run's file to the next. */
    private static ColumnLayout decimals(SchemaElement element, int wholeDigits, int scale) {
        if (wholeDigits + scale > WIDE_DIGITS) {
            return text(element);
        }
        boolean isSmall = wholeDigits + scale <= NumberVector.SMALL_DIGITS;
        int precision = isSmall ? NumberVector.SMALL_DIGITS : WIDE_DIGITS;
        element.setConverted_type(ConvertedType.DECIMAL)
                .setScale(scale)
                .setPrecision(precision)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
        if (isSmall) {
            return new ColumnLayout(element.setType(INT64), unscaled(scale));
        }
        return new ColumnLayout(
                element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES), (values, rows, out) -> {
                    for (int i = 0; i < rows.count(); i++) {
                        BigInteger digits = ((NumberVector) values)
                                .decimal(rows.row(i))
                                .movePointRight(scale)
                                .toBigIntegerExact();
                        appendWord(
                                Long.reverseBytes(digits.shiftRight(Long.SIZE).longValue()), Long.BYTES, out);
                        appendWord(Long.reverseBytes(digits.longValue()), Long.BYTES, out);
                    }
                });
    }

    private static Encoder unscaled(int scale) {
        return words(Long.BYTES, (values, row) -> {
            NumberVector numbers = (NumberVector) values;
            return numbers.isSmall(row) && numbers.scale(row) <= scale
                    ? numbers.unscaled(row) * NumberVector.powerOfTen(scale - numbers.scale(row))
                    : numbers.decimal(row).movePointRight(scale).longValueExact();
        });
    }

    private static ColumnLayout dates(SchemaElement element) {
        element.setType(INT32).setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
        return new ColumnLayout(element, words(Integer.BYTES, (values, row) -> {
            TimeVector times = (TimeVector) values;
            return times.isInfinite(row)
                    ? Long.signum(times.seconds(row)) * (long) Parquet.INFINITE_DATE
                    : Math.floorDiv(times.seconds(row), TimeVector.SECONDS_A_DAY);
        }));
    }

    private static ColumnLayout timestamps(SchemaElement element, boolean isInstant, boolean hasNanos) {
        TimeUnit unit = hasNanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
        element.setType(INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(isInstant, unit)));
        if (isInstant && !hasNanos) {
            element.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
        }
        int nanosEach = hasNanos ? 1 : 1000;
        return new ColumnLayout(element, words(Long.BYTES, (values, row) -> {
            TimeVector times = (TimeVector) values;
            return times.isInfinite(row)
                    ? Long.signum(times.seconds(row)) * Parquet.INFINITE_TIME
                    : times.seconds(row) * (1_000_000_000 / nanosEach) + times.nanos(row) / nanosEach;
        }));
    }
}
