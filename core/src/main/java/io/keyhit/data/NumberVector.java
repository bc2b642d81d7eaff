package io.keyhit.data;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Exact decimals. One of up to 18 digits is <em>small</em>: a {@code long} and a scale. The rest are objects. */
public final class NumberVector extends ValueVector {
    public static final int SMALL_DIGITS = 18;

    private static final long[] POWERS_OF_TEN = new long[SMALL_DIGITS + 1];

    // A row's form is NULL, BIG, or SMALL plus its scale, so a new vector is all NULL without being filled.
    private static final byte NULL = 0;
    private static final byte BIG = 1;
    private static final byte SMALL = 2;

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i <= SMALL_DIGITS; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private final byte[] forms;
    private final long[] unscaled;
    private BigDecimal @Nullable [] big;

    public NumberVector(int size) {
        forms = new byte[size];
        unscaled = new long[size];
    }

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** The number of digits of a small value's magnitude; none for zero. */
    public static int digits(long magnitude) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
        return estimate + (int) ((POWERS_OF_TEN[estimate] - 1 - magnitude) >>> 63);
    }

    /** Whether a value is still small with {@code zeros} more digits, from 0 to 18. */
    public static boolean fits(long unscaled, int zeros) {
        long limit = POWERS_OF_TEN[SMALL_DIGITS - zeros];
        return unscaled < limit && unscaled > -limit;
    }

    public static boolean isWithinLimits(BigDecimal value) {
        long exponent = (long) value.precision() - value.scale() - 1;
        return value.precision() <= Limits.NUMBER_DIGITS && Math.abs(exponent) <= Limits.NUMBER_EXPONENT;
    }

    @Override
    public boolean isNull(int row) {
        return forms[row] == NULL;
    }

    @Override
    public Selection notNull(Selection rows) {
        int nulls = 0;
        for (int i = 0; i < rows.count(); i++) {
            nulls |= forms[rows.row(i)] - BIG;
        }
        return nulls < 0 ? rows.marked(forms, NULL, false) : rows;
    }

    public boolean isSmall(int row) {
        return forms[row] >= SMALL;
    }

    /** Whether any row may hold a value that is not small. */
    public boolean hasBig() {
        return big != null;
    }

    /** The digits of a small value. */
    public long unscaled(int row) {
        return unscaled[row];
    }

    /** The decimal places of a small value, from 0 to 18. */
    public int scale(int row) {
        return forms[row] - SMALL;
    }

    public BigDecimal decimal(int row) {
        return isSmall(row) ? BigDecimal.valueOf(unscaled[row], scale(row)) : requireNonNull(big)[row];
    }

    public int signum(int row) {
        return isSmall(row) ? Long.signum(unscaled[row]) : decimal(row).signum();
    }

    public boolean isWhole(int row) {
        if (isSmall(row)) {
            return scale(row) == 0 || unscaled[row] % POWERS_OF_TEN[scale(row)] == 0;
        }
        return decimal(row).stripTrailingZeros().scale() <= 0;
    }

    /** Sets a row to {@code digits} divided by ten to the power of {@code scale}, which is not negative. */
    public void set(int row, long digits, int scale) {
        if (scale <= SMALL_DIGITS && fits(digits, 0)) {
            unscaled[row] = digits;
            forms[row] = (byte) (SMALL + scale);
        } else {
            setBig(row, BigDecimal.valueOf(digits, scale));
        }
    }

    public void set(int row, BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        if (scale <= SMALL_DIGITS && value.precision() - Math.min(value.scale(), 0) <= SMALL_DIGITS) {
            set(row, value.scaleByPowerOfTen(scale).longValue(), scale);
        } else {
            setBig(row, value);
        }
    }

    /** Adds another's value to a row if both are small with one scale and the sum is small too, and says whether it did. */
    public boolean addAtSameScale(int row, NumberVector other, int otherRow) {
        long sum = unscaled[row] + other.unscaled[otherRow];
        boolean added = forms[row] == other.forms[otherRow] && isSmall(row) && fits(sum, 0);
        if (added) {
            unscaled[row] = sum;
        }
        return added;
    }

    public void setNull(int row) {
        forms[row] = NULL;
    }

    private void setBig(int row, BigDecimal value) {
        if (big == null) {
            big = new BigDecimal[forms.length];
        }
        big[row] = value;
        forms[row] = BIG;
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        NumberVector that = (NumberVector) other;
        if (isSmall(row) && that.isSmall(otherRow)) {
            long left = unscaled[row];
            long right = that.unscaled[otherRow];
            int zeros = scale(row) - that.scale(otherRow);
            if (zeros >= 0) {
                return Long.signum(fits(right, zeros) ? left - right * POWERS_OF_TEN[zeros] : -right);
            }
            return Long.signum(fits(left, -zeros) ? left * POWERS_OF_TEN[-zeros] - right : left);
        }
        return decimal(row).compareTo(that.decimal(otherRow));
    }

    @Override
    NumberVector newVector(int size) {
        return new NumberVector(size);
    }

    @Override
    public void copy(int row, ValueVector from, int fromRow) {
        NumberVector that = (NumberVector) from;
        if (that.forms[fromRow] == BIG) {
            setBig(row, that.decimal(fromRow));
        } else {
            forms[row] = that.forms[fromRow];
            unscaled[row] = that.unscaled[fromRow];
        }
    }

    @Override
    void format(int row, TextBuilder text) {
        if (!isSmall(row)) {
            text.append(decimal(row).toPlainString());
            return;
        }
        if (unscaled[row] < 0) {
            text.appendAscii('-');
        }
        long magnitude = Math.abs(unscaled[row]);
        int scale = scale(row);
        text.appendDigits(magnitude, Math.max(scale + 1, digits(magnitude)));
        if (scale > 0) {
            text.insertAscii(scale, '.');
        }
    }

    @Override
    public void store(int row, TextBuilder out) {
        String digits = forms[row] == BIG ? decimal(row).toString() : null;
        byte[] bytes = out.reserve(1 + Long.BYTES);
        int at = out.position();
        bytes[at] = forms[row];
        Words.put(bytes, at + 1, digits == null ? unscaled[row] : digits.length());
        out.moveTo(at + 1 + Long.BYTES);
        if (digits != null) {
            out.append(digits);
        }
    }

    @Override
    public int restore(int row, byte[] bytes, int at) {
        long word = Words.get(bytes, at + 1);
        int end = at + 1 + Long.BYTES;
        if (bytes[at] == BIG) {
            setBig(row, new BigDecimal(new String(bytes, end, (int) word, US_ASCII)));
            return end + (int) word;
        }
        forms[row] = bytes[at];
        unscaled[row] = word;
        return end;
    }
}
