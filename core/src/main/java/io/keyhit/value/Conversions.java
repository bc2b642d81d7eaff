package io.keyhit.value;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.value.CommonTimeReader.Order;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the {@link Conversion} between two types. */
public final class Conversions {
    private final @Nullable ZoneId zone;

    /** @param zone the job's time zone, without which times with and without an offset do not mix */
    public Conversions(@Nullable ZoneId zone) {
        this.zone = zone;
    }

    public @Nullable ZoneId zone() {
        return zone;
    }

    /** The conversion of a column to a type, or null if there is none. */
    public @Nullable Conversion between(Column from, Type to) {
        Type type = from.type();
        if (to.isText()) {
            return (values, rows, misfits) -> values.text(rows);
        }
        if (type.isText()) {
            return fromText(from.samples(), to, null, false);
        }
        if (type.isTime() != to.isTime()) {
            return null;
        }
        if (type.isTime()) {
            return betweenTimes(type, to);
        }
        if (to == Type.BOOLEAN) {
            return type == to ? (values, rows, misfits) -> values : Conversions::numbersToBooleans;
        }
        return type == Type.BOOLEAN ? Conversions::booleansToNumbers : (values, rows, misfits) -> values;
    }

    /** Reads text that is spelled like the samples, or in the given format, as a type that is not text. */
    public Conversion fromText(List<Sample> samples, Type to, @Nullable TimeFormat format) {
        return fromText(samples, to, format, !samples.isEmpty());
    }

    private Conversion fromText(List<Sample> samples, Type to, @Nullable TimeFormat format, boolean keepsOrder) {
        if (to.isNumber()) {
            return new TextToNumber(decimalMark(samples), to == Type.INTEGER);
        }
        if (to == Type.BOOLEAN) {
            return new TextToBoolean();
        }
        if (format != null) {
            return new TextToTime(format::newReader, to, zone, false);
        }
        Order order = order(samples);
        for (Sample sample : samples) {
            Sample.Example local =
                    to == Type.INSTANT && zone == null ? sample.dates().withoutOffset() : null;
            if (local != null) {
                throw KeyhitException.data(local + ", which " + TextToTime.NEEDS_ZONE);
            }
        }
        return new TextToTime(
                () -> new CommonTimeReader(order), to, zone, keepsOrder && Inference.timeType(samples) != Type.INSTANT);
    }

    private static char decimalMark(List<Sample> samples) {
        List<Sample> marked = new ArrayList<>(samples);
        marked.removeIf(sample -> samples.size() > 1 && !sample.usesDecimalMark());
        for (Sample sample : marked) {
            if (sample.decimalMark() != marked.get(0).decimalMark()) {
                throw spelledApart(marked.get(0), sample, "decimal marks");
            }
        }
        return samples.isEmpty()
                ? '.'
                : (marked.isEmpty() ? samples : marked).get(0).decimalMark();
    }

    private static Order order(List<Sample> samples) {
        Order common = Order.UNKNOWN;
        for (Sample sample : samples) {
            Order order = sample.dates().order();
            if (order != Order.UNKNOWN && common != Order.UNKNOWN && order != common) {
                throw spelledApart(samples.get(0), sample, "orders of day and month");
            }
            common = order == Order.UNKNOWN ? common : order;
        }
        return common;
    }

    private static KeyhitException spelledApart(Sample one, Sample other, String what) {
        return KeyhitException.data("an expression chooses between the columns " + one.column() + " and "
                + other.column() + ", which have different " + what + ". Declare their types in types.");
    }

    private @Nullable Conversion betweenTimes(Type from, Type to) {
        if ((from == Type.INSTANT) == (to == Type.INSTANT)) {
            return (values, rows, misfits) -> values;
        }
        if (zone == null) {
            // A function shows an instant in UTC; comparing it with a local time would be a guess.
            return from == Type.INSTANT ? shift(ZoneOffset.UTC, to) : null;
        }
        return shift(zone, to);
    }

    private static Conversion shift(ZoneId zone, Type to) {
        return (values, rows, misfits) -> {
            TimeVector times = (TimeVector) values;
            TimeVector shifted = new TimeVector(rows.batchSize(), to);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                if (!times.isNull(row)) {
                    long seconds = times.seconds(row);
                    shifted.set(
                            row,
                            times.isInfinite(row) ? seconds : TextToTime.shift(seconds, zone, to),
                            times.nanos(row));
                }
            }
            shifted.setWritten(times.written());
            return shifted;
        };
    }

    private static Vector numbersToBooleans(Vector values, Selection rows, Conversion.Misfits misfits) {
        NumberVector numbers = (NumberVector) values;
        BooleanVector booleans = new BooleanVector(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!numbers.isNull(row)) {
                booleans.set(row, numbers.signum(row) != 0);
            }
        }
        return booleans;
    }

    private static Vector booleansToNumbers(Vector values, Selection rows, Conversion.Misfits misfits) {
        BooleanVector booleans = (BooleanVector) values;
        NumberVector numbers = new NumberVector(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!booleans.isNull(row)) {
                numbers.set(row, booleans.isTrue(row) ? 1 : 0, 0);
            }
        }
        return numbers;
    }
}
