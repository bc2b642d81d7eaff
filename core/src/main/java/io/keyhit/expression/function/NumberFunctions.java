package io.keyhit.expression.function;

import static io.keyhit.data.Type.INTEGER;
import static io.keyhit.data.Type.NUMBER;
import static io.keyhit.data.Type.TEXT;
import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.DOWN;
import static java.math.RoundingMode.FLOOR;
import static java.math.RoundingMode.HALF_UP;

import io.keyhit.data.NumberVector;
import io.keyhit.data.TextVector;
import io.keyhit.expression.Arithmetic;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.Invocation;
import io.keyhit.value.Inference;
import io.keyhit.value.NumberParser;
import io.keyhit.value.Sample;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class NumberFunctions {
    /** The length in base 2 of the largest number within the limits, and a sign. */
    private static final int LONGEST_NUMERAL = 3_323;

    static final List<BuiltIn> ALL = List.of(
            new BuiltIn("ABS(number)", "The number without its sign.", NumberFunctions::absolute),
            new BuiltIn(
                    "CEIL(number)",
                    "The least integer that is not below the number.",
                    call -> Scalar.of(call, NUMBER).giving(INTEGER, row -> Rounding.toPlaces(row, 0, CEILING))),
            new BuiltIn(
                    "CONVERT_BASE(text, from_base, to_base)",
                    "An integer written in another base. Bases are 2 to 36, with the digits 0 to 9 and A to Z.",
                    call -> Scalar.of(call, TEXT, NUMBER).giving(TEXT, NumberFunctions::convertBase)),
            approximate("COS(radians)", "The cosine", StrictMath::cos),
            approximate("COSH(number)", "The hyperbolic cosine", StrictMath::cosh),
            approximate("EXP(number)", "The number e raised to that power", StrictMath::exp),
            new BuiltIn(
                    "FLOOR(number)",
                    "The greatest integer that is not above the number.",
                    call -> Scalar.of(call, NUMBER).giving(INTEGER, row -> Rounding.toPlaces(row, 0, FLOOR))),
            new BuiltIn(
                    "LN(number)",
                    "The natural logarithm, to 15 digits.",
                    call -> Scalar.of(call, NUMBER)
                            .giving(NUMBER, row -> Powers.setApproximate(row, Powers.logarithm(row, 0)))),
            new BuiltIn(
                    "LOG(base, number)",
                    "The logarithm in that base, to 15 digits.",
                    call -> Scalar.of(call, NUMBER).giving(NUMBER, NumberFunctions::logarithm)),
            new BuiltIn(
                    "MOD(number, divisor)",
                    "The remainder, with the sign of the number, as `%` gives it.",
                    NumberFunctions::remainder),
            new BuiltIn(
                    "POWER(base, exponent)",
                    "Exact for a whole exponent, but rounded to 34 digits if that is negative or the result would need more than 1,000. To 15 digits for a fraction, or an exponent of ten digits or more. With a negative base the exponent is first rounded half up, so `POWER(-3, 5.5)` is 729.",
                    call -> Scalar.of(call, NUMBER).giving(NUMBER, Powers::power)),
            new BuiltIn(
                    "ROUND(value [, precision])",
                    "A number rounded half up to exactly that many decimal places (default 0; -2 is hundreds). A date rounded to a unit (default `'DD'`): up from July, from the 16th, from noon. An untyped value is a date if its column holds dates and not numbers, or if a unit is written.",
                    call -> round(call, HALF_UP)),
            new BuiltIn(
                    "SIGN(number)",
                    "-1, 0 or 1.",
                    call -> Scalar.of(call, NUMBER)
                            .giving(INTEGER, row -> row.setWhole(row.numbers(0).signum(row.index())))),
            approximate("SIN(radians)", "The sine", StrictMath::sin),
            approximate("SINH(number)", "The hyperbolic sine", StrictMath::sinh),
            new BuiltIn(
                    "SQRT(number)",
                    "The square root: exact if there is an exact one, else to 34 digits.",
                    call -> Scalar.of(call, NUMBER).giving(NUMBER, Powers::squareRoot)),
            approximate("TAN(radians)", "The tangent", StrictMath::tan),
            approximate("TANH(number)", "The hyperbolic tangent", StrictMath::tanh),
            new BuiltIn(
                    "TRUNC(value [, precision])",
                    "As `ROUND`, but a number is cut towards zero, and a date goes back to the start of the unit.",
                    call -> round(call, DOWN)));

    private NumberFunctions() {}

    private static BuiltIn approximate(String signature, String meaning, DoubleUnaryOperator function) {
        return new BuiltIn(
                signature,
                meaning + ", to 15 digits.",
                call -> Scalar.of(call, NUMBER)
                        .giving(
                                NUMBER,
                                row -> Powers.setApproximate(
                                        row,
                                        function.applyAsDouble(row.decimal(0).doubleValue()))));
    }

    private static Bound absolute(Invocation call) {
        Scalar scalar = Scalar.of(call, NUMBER);
        return scalar.giving(scalar.type(0), row -> {
            NumberVector numbers = row.numbers(0);
            int index = row.index();
            if (numbers.isSmall(index)) {
                row.numberResults().set(index, Math.abs(numbers.unscaled(index)), numbers.scale(index));
            } else {
                row.setNumber(row.decimal(0).abs());
            }
        });
    }

    private static Bound remainder(Invocation call) {
        List<Bound> operands = List.of(call.number(0), call.number(1));
        boolean integers = operands.get(0).type() == INTEGER && operands.get(1).type() == INTEGER;
        return call.result(
                integers ? INTEGER : NUMBER, new Arithmetic(Binder.evaluators(operands), "%", call.blamed()));
    }

    private static void logarithm(Row row) {
        if (row.decimal(0).compareTo(BigDecimal.ONE) == 0) {
            throw BadValue.in(0, "cannot be the base of a logarithm.");
        }
        Powers.setApproximate(row, Powers.logarithm(row, 1) / Powers.logarithm(row, 0));
    }

    private static Bound round(Invocation call, RoundingMode mode) {
        if (roundsDate(call)) {
            return DateFunctions.round(call, mode == HALF_UP);
        }
        // The sample has chosen between a number and a date, which the message for a later date must say.
        Bound value = call.typing().inferred(call.argument(0), NUMBER);
        return Scalar.of(call, call.count() == 1 ? List.of(value) : List.of(value, call.number(1)))
                .giving(call.count() == 1 ? INTEGER : NUMBER, row -> Rounding.toPlaces(row, row.whole(1, 0), mode));
    }

    private static boolean roundsDate(Invocation call) {
        Bound value = call.argument(0);
        if (!value.type().isText()) {
            return value.type().isTime();
        }
        String precision = call.count() > 1 ? call.constantText(1) : null;
        if (precision != null) {
            return !NumberParser.isNumber(precision, '.');
        }
        List<Sample> samples = value.constant() instanceof TextVector constant
                ? List.of(Sample.of(constant, ""))
                : value.column().samples();
        return !Inference.areNumbers(samples) && Inference.areDates(samples);
    }

    private static void convertBase(Row row) {
        int from = base(row, 1);
        int to = base(row, 2);
        String numeral = row.string(0).trim();
        if (numeral.isEmpty()) {
            return;
        }
        if (numeral.length() > LONGEST_NUMERAL) {
            throw BadValue.pastNumberLimit();
        }
        BigInteger value = row.text(0).isAscii() ? parse(numeral, from) : null;
        if (value == null) {
            throw BadValue.in(0, "is not an integer in base " + from + ".");
        }
        if (!NumberVector.isWithinLimits(new BigDecimal(value))) {
            throw BadValue.pastNumberLimit();
        }
        row.setText(value.toString(to).toUpperCase(Locale.ROOT));
    }

    private static @Nullable BigInteger parse(String numeral, int base) {
        try {
            return new BigInteger(numeral, base);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static int base(Row row, int argument) {
        long base = row.whole(argument);
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
            throw BadValue.in(argument, "is not a base from 2 to 36.");
        }
        return (int) base;
    }
}
