package io.keyhit.expression.function;

import static io.keyhit.data.Type.BOOLEAN;
import static io.keyhit.data.Type.DATE;
import static io.keyhit.data.Type.INTEGER;
import static io.keyhit.data.Type.NUMBER;
import static io.keyhit.data.Type.TEXT;
import static io.keyhit.data.Type.TIMESTAMP;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.HALF_UP;

import io.keyhit.data.NumberVector;
import io.keyhit.expression.Bound;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Invocation;
import io.keyhit.value.TimeFormat;
import java.util.List;

/** Functions that change a value's type. The result is computed, so it does not keep the spelling. */
final class ConversionFunctions {
    static final List<BuiltIn> ALL = List.of(
            new BuiltIn(
                    "LEADING_NUMBER(text)",
                    "The number that the text starts with, after any blanks, or 0. Informatica reads text as a number this way.",
                    call -> Scalar.of(call, TEXT).giving(NUMBER, LeadingNumber::read)),
            new BuiltIn(
                    "TO_BIGINT(value [, truncate])",
                    "As `TO_INTEGER`, but within 64 bits.",
                    call -> toInteger(call, Long.MIN_VALUE, Long.MAX_VALUE)),
            new BuiltIn(
                    "TO_CHAR(value [, format])",
                    "With a format, the value as a date in that format. Without, a number in plain digits or a date in ISO form; text and untyped values stay as they are.",
                    call -> call.count() == 1 ? plainText(call) : formattedText(call)),
            new BuiltIn(
                    "TO_DATE(text [, format])",
                    "The text read in the format: a date if that is a constant with no time of day, else a timestamp. Without a format, ISO and the common spellings are read. A date or timestamp stays what it is.",
                    ConversionFunctions::toDate),
            new BuiltIn(
                    "TO_DECIMAL(value [, scale])",
                    "The value as an exact number, rounded half up to `scale` decimal places if that is given.",
                    call -> Scalar.of(call, NUMBER)
                            .giving(
                                    NUMBER,
                                    call.count() == 1
                                            ? row -> row.setValueOf(0)
                                            : row -> Rounding.toPlaces(row, row.whole(1), HALF_UP))),
            new BuiltIn(
                    "TO_FLOAT(value)",
                    "The value as a number, rounded half up to 15 digits and without trailing zeros.",
                    call -> Scalar.of(call, NUMBER)
                            .giving(
                                    NUMBER,
                                    row -> row.setNumber(row.decimal(0)
                                            .round(Powers.FLOAT_DIGITS)
                                            .stripTrailingZeros()))),
            new BuiltIn(
                    "TO_INTEGER(value [, truncate])",
                    "The value rounded half up to an integer, or cut towards zero if `truncate` is true. One past 32 bits is a bad value.",
                    call -> toInteger(call, Integer.MIN_VALUE, Integer.MAX_VALUE)));

    private ConversionFunctions() {}

    private static Bound toInteger(Invocation call, long least, long most) {
        NumberVector range = new NumberVector(2);
        range.set(0, least, 0);
        range.set(1, most, 0);
        String problem = "is outside the range of " + call.function() + ", " + least + " to " + most
                + ". ROUND has no such range.";
        return Scalar.of(call, NUMBER, BOOLEAN).nullOnlyFrom(0).giving(INTEGER, row -> {
            Rounding.toPlaces(row, 0, row.isTrue(1) ? DOWN : HALF_UP);
            NumberVector results = row.numberResults();
            int index = row.index();
            boolean fits = results.isSmall(index)
                    ? results.unscaled(index) >= least && results.unscaled(index) <= most
                    : results.compare(index, range, 0) >= 0 && results.compare(index, range, 1) <= 0;
            if (!fits) {
                results.setNull(index);
                throw BadValue.in(0, problem);
            }
        });
    }

    private static Bound plainText(Invocation call) {
        Bound value = call.argument(0);
        Evaluator plain = (value.type().isText() ? value : unspelled(call, value)).evaluator();
        return call.result(TEXT, (batch, rows) -> plain.evaluate(batch, rows).text(rows));
    }

    private static Bound unspelled(Invocation call, Bound value) {
        return Scalar.of(call, List.of(value)).giving(value.type(), row -> row.setValueOf(0));
    }

    private static Bound formattedText(Invocation call) {
        Scalar scalar = Scalar.of(call, TIMESTAMP, TEXT);
        Setting<TimeFormat> setting = FormattedTimes.formatOf(call);
        return scalar.giving(TEXT, row -> {
            TimeFormat format = setting.in(row);
            Moment time = row.time(0);
            if (time.isInfinite()) {
                row.append(time.seconds() < 0 ? "-infinity" : "infinity");
            } else {
                format.format(time.dateTime(), row.room(0));
            }
            row.endText();
        });
    }

    private static Bound toDate(Invocation call) {
        Bound value = call.argument(0);
        Setting<TimeFormat> formats = call.count() > 1 ? FormattedTimes.formatOf(call) : null;
        if (formats == null || value.type().isTime()) {
            return unspelled(call, call.typing().localTime(value.type().isNumber() ? call.text(0) : value));
        }
        TimeFormat constant = formats.constant();
        return Scalar.of(call, TEXT)
                .givingPerBatch(
                        constant != null && !constant.hasTimeOfDay() ? DATE : TIMESTAMP,
                        () -> new FormattedTimes(formats)::convert);
    }
}
