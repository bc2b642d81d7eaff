package io.keyhit.spark.rows;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Makes Spark's rows of batches. It never rounds or cuts a value. One thread uses it. */
public final class RowMaker {
    private final StructField[] fields;
    private final Kind[] kinds;
    private final SpecificInternalRow values;
    private final UnsafeProjection packing;

    public RowMaker(StructType schema) {
        this.fields = schema.fields();
        this.kinds = Stream.of(fields).map(field -> Kind.of(field.dataType())).toArray(Kind[]::new);
        this.values = new SpecificInternalRow(schema);
        this.packing = UnsafeProjection.create(schema);
    }

    /** Hands on each selected row, with bytes of its own. There is a column for each field. */
    public void make(Vector[] columns, Selection rows, Consumer<? super InternalRow> out) {
        Vector[] read = new Vector[fields.length];
        Arrays.setAll(read, i -> kinds[i].type.isText() ? columns[i].text(rows) : columns[i]);
        for (int at = 0; at < rows.count(); at++) {
            for (int field = 0; field < read.length; field++) {
                try {
                    set(field, read[field], rows.row(at));
                } catch (ArithmeticException e) {
                    throw KeyhitException.data("the column " + fields[field].name() + " has "
                            + read[field].describe(rows.row(at))
                            + ", which Spark's type " + fields[field].dataType().simpleString()
                            + " cannot hold. Make text of it with TO_CHAR.");
                }
            }
            out.accept(packing.apply(values).copy());
        }
    }

    private void set(int field, Vector column, int row) {
        Kind kind = kinds[field];
        if (kind == Kind.DOUBLE || kind == Kind.FLOAT) {
            setFloating(field, (NumberVector) column, row);
        } else if (column.isNull(row)) {
            values.setNullAt(field);
        } else if (column instanceof TextVector text) {
            setText(field, text.bytes(), Slice.start(text.slice(row)), Slice.length(text.slice(row)));
        } else if (column instanceof NumberVector numbers) {
            setNumber(field, numbers, row);
        } else if (column instanceof TimeVector times) {
            setTime(field, times, row);
        } else {
            values.setBoolean(field, ((BooleanVector) column).isTrue(row));
        }
    }

    private void setText(int field, byte[] bytes, int start, int length) {
        if (kinds[field] == Kind.STRING) {
            values.update(field, UTF8String.fromBytes(bytes, start, length));
        } else {
            UnsafeRow one = new UnsafeRow(1);
            one.pointTo(Arrays.copyOfRange(bytes, start, start + length), length);
            values.update(field, one.get(0, fields[field].dataType()));
        }
    }

    private void setNumber(int field, NumberVector numbers, int row) {
        if (fields[field].dataType() instanceof DecimalType type) {
            values.update(field, decimal(numbers, row, type));
            return;
        }
        long whole = numbers.isSmall(row) && numbers.scale(row) == 0
                ? numbers.unscaled(row)
                : numbers.decimal(row).longValueExact();
        switch (kinds[field]) {
            case INT -> values.setInt(field, Math.toIntExact(whole));
            case SHORT -> values.setShort(field, numbers.decimal(row).shortValueExact());
            case BYTE -> values.setByte(field, numbers.decimal(row).byteValueExact());
            default -> values.setLong(field, whole);
        }
    }

    /** Spark throws an {@link ArithmeticException} for too many digits. */
    private static Decimal decimal(NumberVector numbers, int row, DecimalType type) {
        return numbers.isSmall(row) && numbers.scale(row) == type.scale()
                ? Decimal.apply(numbers.unscaled(row), type.precision(), type.scale())
                : Decimal.apply(
                        numbers.decimal(row).setScale(type.scale(), RoundingMode.UNNECESSARY),
                        type.precision(),
                        type.scale());
    }

    /** NaN, the infinities and the sign of zero are only in the text beside a value. */
    private void setFloating(int field, NumberVector numbers, int row) {
        TextVector written = numbers.written();
        boolean isSpelled =
                written != null && !written.isNull(row) && (numbers.isNull(row) || numbers.signum(row) == 0);
        double value;
        if (written != null && isSpelled) {
            value = Double.parseDouble(written.string(row));
        } else if (numbers.isNull(row)) {
            values.setNullAt(field);
            return;
        } else if (numbers.isSmall(row) && Math.abs(numbers.unscaled(row)) < FieldReader.EXACT_IN_A_DOUBLE) {
            value = (double) numbers.unscaled(row) / (double) NumberVector.powerOfTen(numbers.scale(row));
        } else {
            value = numbers.decimal(row).doubleValue();
        }
        if (kinds[field] == Kind.DOUBLE) {
            values.setDouble(field, value);
        } else {
            values.setFloat(
                    field,
                    isSpelled
                            ? (float) value
                            : Float.parseFloat(numbers.decimal(row).toString()));
        }
    }

    private void setTime(int field, TimeVector times, int row) {
        if (times.isInfinite(row) || times.nanos(row) % 1000 != 0) {
            throw new ArithmeticException();
        }
        if (kinds[field] == Kind.DATE) {
            values.setInt(field, (int) Math.floorDiv(times.seconds(row), TimeVector.SECONDS_A_DAY));
        } else {
            values.setLong(field, times.seconds(row) * Kind.MICROS_A_SECOND + times.nanos(row) / 1000);
        }
    }
}
