package io.keyhit.spark.rows;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Makes vectors of one field of Spark's rows. */
final class FieldReader {
    /** Doubles hold all whole numbers below this. */
    static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private static final int QUICK_DECIMALS = 6;
    private static final double QUICK_DIGITS = 1e15;

    private final DataType type;
    private final Kind kind;
    private final int field;
    private final boolean strict;
    private final @Nullable UnsafeProjection opaque;
    /** By row, how the values are spelled that no exact decimal stands for. */
    private final Map<Integer, String> oddities = new HashMap<>();

    private TextBuilder text = new TextBuilder(0);
    private ValueVector values = new BooleanVector(0);

    /** If it is {@code strict}, it tells of values that Keyhit could pass on but not compute with. */
    FieldReader(DataType type, int field, boolean strict) {
        this.type = type;
        this.kind = Kind.of(type);
        this.field = field;
        this.strict = strict;
        this.opaque = kind == Kind.OPAQUE ? UnsafeProjection.create(new DataType[] {type}) : null;
    }

    void start(int size) {
        oddities.clear();
        if (kind.type.isText()) {
            text = new TextBuilder(size);
        } else {
            values = kind.type.newVector(size);
        }
    }

    /** The bytes of text so far. */
    int bytes() {
        return text.position();
    }

    /** Returns what is wrong with the value, or null. */
    @Nullable
    String read(InternalRow from, int row) {
        if (from.isNullAt(field)) {
            return null;
        }
        switch (kind) {
            case STRING -> {
                UTF8String value = from.getUTF8String(field);
                setText(row, value.getBaseObject(), value.getBaseOffset(), value.numBytes());
                return strict && !value.isValid() ? "it is not valid UTF-8." : null;
            }
            case OPAQUE -> {
                UnsafeRow one =
                        requireNonNull(opaque).apply(new GenericInternalRow(new Object[] {from.get(field, type)}));
                setText(row, one.getBaseObject(), one.getBaseOffset(), one.getSizeInBytes());
            }
            case BOOLEAN -> ((BooleanVector) values).set(row, from.getBoolean(field));
            case LONG -> numbers().set(row, from.getLong(field), 0);
            case INT -> numbers().set(row, from.getInt(field), 0);
            case SHORT -> numbers().set(row, from.getShort(field), 0);
            case BYTE -> numbers().set(row, from.getByte(field), 0);
            case DECIMAL -> setDecimal(row, from, (DecimalType) type);
            case DOUBLE -> {
                return setFloating(row, from.getDouble(field));
            }
            case FLOAT -> {
                return setFloating(row, Double.parseDouble(Float.toString(from.getFloat(field))));
            }
            case DATE -> {
                return setTime(row, (long) from.getInt(field) * TimeVector.SECONDS_A_DAY, 0);
            }
            case TIMESTAMP, INSTANT -> {
                long micros = from.getLong(field);
                return setTime(
                        row, Math.floorDiv(micros, Kind.MICROS_A_SECOND), Math.floorMod(micros, Kind.MICROS_A_SECOND));
            }
        }
        return null;
    }

    private NumberVector numbers() {
        return (NumberVector) values;
    }

    private void setText(int row, Object base, long offset, int length) {
        byte[] into = text.reserve(length);
        Platform.copyMemory(base, offset, into, (long) Platform.BYTE_ARRAY_OFFSET + text.position(), length);
        text.moveTo(text.position() + length);
        text.end(row);
    }

    private void setDecimal(int row, InternalRow from, DecimalType decimal) {
        Decimal value = from.getDecimal(field, decimal.precision(), decimal.scale());
        if (decimal.precision() <= NumberVector.SMALL_DIGITS && value.scale() >= 0) {
            numbers().set(row, value.toUnscaledLong(), value.scale());
        } else {
            numbers().set(row, value.toJavaBigDecimal());
        }
    }

    /** A double stands for the shortest decimal that gives it back. */
    private @Nullable String setFloating(int row, double value) {
        if (!Double.isFinite(value) || Double.compare(value, -0.0) == 0) {
            oddities.put(row, Double.toString(value));
            if (value != 0) {
                return strict ? value + " is not a number that can be compared." : null;
            }
        }
        for (int scale = 0; scale <= QUICK_DECIMALS; scale++) {
            double power = (double) NumberVector.powerOfTen(scale);
            double digits = Math.rint(value * power);
            if (Math.abs(digits) < QUICK_DIGITS && digits / power == value) {
                numbers().set(row, (long) digits, scale);
                return null;
            }
        }
        numbers().set(row, BigDecimal.valueOf(value));
        return null;
    }

    private @Nullable String setTime(int row, long seconds, int micros) {
        ((TimeVector) values).set(row, seconds, micros * 1000);
        boolean inRange = seconds >= TimeVector.MINUS_INFINITY + 2 * TimeVector.SECONDS_A_DAY
                && seconds < TimeVector.INFINITY - TimeVector.SECONDS_A_DAY;
        return strict && !inRange ? "it is not in the years 1 to 9999." : null;
    }

    Vector finish(Selection rows) {
        if (kind.type.isText()) {
            return text.build();
        }
        if (!oddities.isEmpty()) {
            TextBuilder odd = new TextBuilder(rows.batchSize());
            oddities.forEach(odd::set);
            TextVector spelled = odd.build();
            Selection ordinary = rows.where(spelled::isNull);
            values.setWritten((TextVector) Vectors.merge(
                    Type.TEXT, List.of(values, spelled), List.of(ordinary, spelled.notNull(rows)), rows.batchSize()));
        }
        return values;
    }
}
