package io.keyhit.value;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.value.CommonTimeReader.Order;
import java.math.BigDecimal;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Orders a column whose sample is empty, so that nothing is known of its type when the job is planned. Each value becomes text
 * that sorts as the value does among its own kind. A second kind stops the run, as it would have within the sample.
 *
 * @param first the first value that any operand of the comparison has had
 */
record UnsampledOrder(Sample sample, AtomicReference<@Nullable FirstValue> first) implements LateCheck {
    private static final long EXPONENT_BIAS = 50_000_000;
    private static final int EXPONENT_DIGITS = 8;
    private static final int SECONDS_DIGITS = 12;
    private static final int NANOS_DIGITS = 9;

    enum Kind {
        NUMBER("a number"),
        LOCAL_TIME("a date or time without an offset"),
        INSTANT("a time with an offset"),
        TEXT("text");

        private final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    record FirstValue(Kind kind, String value) {}

    @Override
    public Vector apply(Vector values, Selection rows, Misfits misfits) {
        TextVector text = (TextVector) values;
        Selection present = text.notNull(rows);
        if (present.isEmpty()) {
            return text;
        }
        TextBuilder keys = new TextBuilder(rows.batchSize());
        NumberVector number = new NumberVector(1);
        CommonTimeReader reader = new CommonTimeReader(Order.UNKNOWN);
        byte[] bytes = text.bytes();
        for (int i = 0; i < present.count(); i++) {
            int row = present.row(i);
            long slice = Slice.trim(bytes, text.slice(row));
            if (Slice.isNull(slice)) {
                continue;
            }
            Kind kind;
            if (NumberParser.parse(bytes, slice, (byte) sample.decimalMark(), number, 0)) {
                kind = Kind.NUMBER;
                appendNumber(number, keys);
            } else if (reader.read(bytes, slice)) {
                kind = reader.isInfinite() ? null : reader.hasOffset() ? Kind.INSTANT : Kind.LOCAL_TIME;
                appendTime(reader, keys);
            } else if (!Inference.hasDigit(bytes, slice)) {
                kind = Kind.TEXT;
                keys.append(text, row);
            } else {
                boolean ambiguous = reader.isAmbiguous();
                misfits.add(row, () -> unclear(text, row, ambiguous));
                continue;
            }
            keys.end(row);
            requireOneKind(kind, text, row, misfits);
        }
        return keys.build();
    }

    /** A null kind is that of {@code infinity}, which goes with times of either kind. */
    private void requireOneKind(@Nullable Kind own, TextVector text, int row, Misfits misfits) {
        FirstValue known = first.get();
        Kind kind = own != null ? own : known != null && known.kind == Kind.INSTANT ? Kind.INSTANT : Kind.LOCAL_TIME;
        if (known == null) {
            known = first.compareAndExchange(null, new FirstValue(kind, text.string(row)));
        }
        if (known != null && known.kind != kind) {
            FirstValue other = known;
            misfits.stop(
                    row,
                    () -> text.describe(row) + " is " + kind.description + ", but " + Wording.quote(other.value)
                            + " is "
                            + other.kind.description + ", so it is not clear how to order the column. "
                            + fix(new FirstValue(kind, text.string(row)), other));
        }
    }

    private String fix(FirstValue one, FirstValue other) {
        if (Inference.isDate(one.value) && Inference.isDate(other.value)) {
            return LateValues.declareTime(sample)
                    + (one.kind == Kind.INSTANT || other.kind == Kind.INSTANT
                            ? " Name the zone of times without an offset in the job's time_zone."
                            : "");
        }
        return (one.kind == Kind.TEXT || other.kind == Kind.TEXT
                        ? "If the text means no value, list it in nulls. "
                        : "")
                + LateValues.declareText(sample);
    }

    private String unclear(TextVector text, int row, boolean ambiguous) {
        return text.describe(row)
                + (ambiguous
                        ? " may have the day or the month first. Name the format in types (--type), as in "
                                + sample.column() + ": "
                                + DateSpelling.asType(text.string(row).strip(), false) + "."
                        : " has a digit but is neither a number nor a date, so it is not clear how to order the column. "
                                + LateValues.declareText(sample));
    }

    private static void appendTime(TimeReader time, TextBuilder key) {
        key.appendDigits(time.seconds() - TimeVector.MINUS_INFINITY, SECONDS_DIGITS);
        key.appendDigits(time.nanos(), NANOS_DIGITS);
    }

    /** The sign, the exponent, and the digits without final zeros. A negative number's are inverted, and closed by a high sign. */
    private static void appendNumber(NumberVector number, TextBuilder key) {
        int sign = number.signum(0);
        key.appendAscii((char) ('1' + sign));
        if (sign == 0) {
            return;
        }
        int start = key.position();
        if (number.isSmall(0)) {
            long magnitude = Math.abs(number.unscaled(0));
            int digits = NumberVector.digits(magnitude);
            key.appendDigits(EXPONENT_BIAS + digits - number.scale(0), EXPONENT_DIGITS);
            key.appendDigits(magnitude, digits);
        } else {
            BigDecimal magnitude = number.decimal(0).abs();
            key.appendDigits(EXPONENT_BIAS + magnitude.precision() - magnitude.scale(), EXPONENT_DIGITS);
            key.append(magnitude.unscaledValue().toString());
        }
        byte[] bytes = key.reserve(0);
        while (bytes[key.position() - 1] == '0') {
            key.moveTo(key.position() - 1);
        }
        if (sign < 0) {
            for (int at = start; at < key.position(); at++) {
                bytes[at] = (byte) ('0' + '9' - bytes[at]);
            }
            key.appendAscii('~');
        }
    }

    @Override
    public String signature() {
        return "by kind";
    }

    @Override
    public boolean learnsFromValues() {
        return true;
    }
}
