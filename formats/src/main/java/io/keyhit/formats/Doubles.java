package io.keyhit.formats;

import io.keyhit.data.NumberVector;
import java.math.BigDecimal;

/** Binary numbers as the shortest decimals that stand for them. They must be finite. */
public final class Doubles {
    // No two decimals of up to 15 digits are the same double, nor two of up to 6 the same float.
    private static final double DISTINCT_DOUBLES = 1e15;
    private static final double DISTINCT_FLOATS = 1e6;

    private Doubles() {}

    public static BigDecimal shortest(double value) {
        return new BigDecimal(Double.toString(value)).stripTrailingZeros();
    }

    /** Sets a row to a double or, if it is {@code single}, to a float. Few digits take no object. */
    public static void set(NumberVector into, int row, double value, boolean single) {
        for (int scale = 0; scale <= NumberVector.SMALL_DIGITS; scale++) {
            double power = (double) NumberVector.powerOfTen(scale);
            double digits = Math.rint(value * power);
            if (Math.abs(digits) >= (single ? DISTINCT_FLOATS : DISTINCT_DOUBLES)) {
                break;
            }
            if (single ? (float) (digits / power) == (float) value : digits / power == value) {
                into.set(row, (long) digits, scale);
                return;
            }
        }
        into.set(row, single ? new BigDecimal(Float.toString((float) value)).stripTrailingZeros() : shortest(value));
    }
}
