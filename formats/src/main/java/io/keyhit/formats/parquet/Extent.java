package io.keyhit.formats.parquet;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.ValueVector;
import java.math.BigDecimal;

/** What it takes to hold all of a column's numbers or times exactly. */
final class Extent {
    /** About as far from 1970 as a long counts nanoseconds. */
    private static final long NANO_SECONDS = Long.MAX_VALUE / 1_000_000_000 - 1;

    private int wholeDigits;
    private int scale;
    private boolean isPastLongs;
    private boolean hasNanos;
    private boolean isPastNanos;

    void add(ValueVector values, Selection rows) {
        Selection present = values.notNull(rows);
        for (int i = 0; i < present.count(); i++) {
            int row = present.row(i);
            if (values instanceof NumberVector numbers) {
                add(numbers, row);
            } else if (values instanceof TimeVector times) {
                hasNanos |= times.nanos(row) % 1000 != 0;
                isPastNanos |= !times.isInfinite(row) && Math.abs(times.seconds(row)) > NANO_SECONDS;
            }
        }
    }

    private void add(NumberVector numbers, int row) {
        if (numbers.isSmall(row)) {
            wholeDigits =
                    Math.max(wholeDigits, NumberVector.digits(Math.abs(numbers.unscaled(row))) - numbers.scale(row));
            scale = Math.max(scale, numbers.scale(row));
        } else {
            BigDecimal value = numbers.decimal(row);
            wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
            scale = Math.max(scale, value.scale());
            isPastLongs |= value.toBigInteger().bitLength() >= Long.SIZE;
        }
    }

    /** The most digits before the decimal mark. */
    int wholeDigits() {
        return wholeDigits;
    }

    /** The most digits after it. */
    int scale() {
        return scale;
    }

    boolean isPastLongs() {
        return isPastLongs;
    }

    /** Whether microseconds are too coarse. */
    boolean hasNanos() {
        return hasNanos;
    }

    /** Whether some time is too far off to be counted in nanoseconds. */
    boolean isPastNanos() {
        return isPastNanos;
    }
}
