package io.keyhit.expression.function;

import static java.math.RoundingMode.HALF_UP;

import io.keyhit.data.Limits;
import io.keyhit.expression.Arithmetic;
import java.math.BigDecimal;
import java.math.MathContext;

/** Powers, roots and logarithms, and the way from a {@code double} back to a decimal. */
final class Powers {
    /** All that a {@code double} is sure to hold. Its shortest spelling would differ between Java versions. */
    static final MathContext FLOAT_DIGITS = new MathContext(15, HALF_UP);

    private static final MathContext DECIMAL_DIGITS = new MathContext(34, HALF_UP);
    private static final MathContext WORKING_DIGITS = new MathContext(50, HALF_UP);
    private static final BigDecimal LARGEST_WHOLE_EXPONENT = BigDecimal.valueOf(999_999_999);
    private static final double LN_10 = StrictMath.log(10);

    private Powers() {}

    static void setApproximate(Row row, double value) {
        if (!Double.isFinite(value)) {
            throw BadValue.ofCall("is past the range of floating point, which ends near 1E308.");
        }
        row.setNumber(new BigDecimal(value).round(FLOAT_DIGITS).stripTrailingZeros());
    }

    static void squareRoot(Row row) {
        if (row.decimal(0).signum() < 0) {
            throw BadValue.in(0, "is negative, so it has no square root.");
        }
        BigDecimal value = row.decimal(0);
        BigDecimal root = value.sqrt(new MathContext(value.precision() / 2 + 1, HALF_UP));
        boolean exact = root.multiply(root).compareTo(value) == 0;
        row.setNumber((exact ? root : value.sqrt(DECIMAL_DIGITS)).stripTrailingZeros());
    }

    static double logarithm(Row row, int argument) {
        BigDecimal value = row.decimal(argument);
        if (value.signum() <= 0) {
            throw BadValue.in(argument, "is not above 0, so it has no logarithm.");
        }
        return logarithm(value);
    }

    /** Also right for values too large, too small or too near 1 for a {@code double}. */
    private static double logarithm(BigDecimal positive) {
        int exponent = positive.precision() - positive.scale() - 1;
        if (exponent == 0 || exponent == -1) {
            return StrictMath.log1p(positive.subtract(BigDecimal.ONE).doubleValue());
        }
        return isFloat(positive)
                ? StrictMath.log(positive.doubleValue())
                : StrictMath.log(positive.scaleByPowerOfTen(-exponent).doubleValue()) + exponent * LN_10;
    }

    private static boolean isFloat(BigDecimal value) {
        return Math.abs(value.precision() - value.scale()) < 300;
    }

    static void power(Row row) {
        BigDecimal base = row.decimal(0);
        BigDecimal exponent = row.decimal(1);
        boolean whole = row.numbers(1).isWhole(row.index());
        if (base.signum() == 0) {
            if (exponent.signum() < 0) {
                throw BadValue.ofCall("divides by zero.");
            }
            row.setWhole(exponent.signum() == 0 ? 1 : 0);
            return;
        }
        if (base.signum() < 0 && !whole) {
            // A negative base has no real power of a fraction, so Informatica rounds the exponent.
            exponent = exponent.setScale(0, HALF_UP);
            whole = true;
        }
        double logarithm =
                new BigDecimal(logarithm(base.abs())).multiply(exponent).doubleValue();
        if (Math.abs(logarithm) > (Limits.NUMBER_EXPONENT + 2) * LN_10) {
            throw BadValue.pastNumberLimit();
        }
        if (whole && exponent.abs().compareTo(LARGEST_WHOLE_EXPONENT) <= 0) {
            row.setNumber(wholePower(base, exponent.intValue()));
            return;
        }
        double magnitude = whole || !isFloat(base) || !isFloat(exponent)
                ? StrictMath.exp(logarithm)
                : StrictMath.pow(base.doubleValue(), exponent.doubleValue());
        setApproximate(row, base.signum() < 0 && exponent.toBigInteger().testBit(0) ? -magnitude : magnitude);
    }

    private static BigDecimal wholePower(BigDecimal base, int exponent) {
        // A base of n digits adds at least 0.3 n digits each time, so no longer product can be within the limit.
        if ((long) base.precision() * Math.abs(exponent) <= 4L * Limits.NUMBER_DIGITS) {
            BigDecimal exact = base.pow(Math.abs(exponent));
            if (exact.precision() <= Limits.NUMBER_DIGITS) {
                return exponent < 0 ? Arithmetic.divide(BigDecimal.ONE, exact) : exact;
            }
        }
        return base.pow(exponent, WORKING_DIGITS).round(DECIMAL_DIGITS).stripTrailingZeros();
    }
}
