package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import java.math.BigDecimal;

/** What a new column needs in order to hold the values that have been added. */
final class Extent {
    private final Type type;
    private int bytes;
    private int wholeDigits;
    private int places;
    private boolean longs = true;
    private boolean doubles = true;
    private boolean infinite;

    Extent(Type type) {
        this.type = type;
    }

    void add(Vector values, Selection rows) {
        Selection present = values.notNull(rows);
        for (int i = 0; i < present.count(); i++) {
            int row = present.row(i);
            if (values instanceof TextVector text) {
                bytes = Math.max(bytes, Slice.length(text.slice(row)));
            } else if (values instanceof NumberVector numbers) {
                add(numbers.decimal(row));
            } else if (values instanceof TimeVector times) {
                infinite |= times.isInfinite(row);
                places = Math.max(places, Checks.places(times.nanos(row)));
            }
        }
    }

    private void add(BigDecimal number) {
        boolean isLong = Checks.isLong(number);
        wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
        places = Math.max(places, number.scale());
        longs &= isLong;
        doubles &= isLong || Checks.survives(number, false);
    }

    Type type() {
        return type;
    }

    /** The most bytes of a value as text. */
    int bytes() {
        return type.isText() ? bytes : wholeDigits + places + "-0001-01-01 00:00:00.Z".length();
    }

    /** The digits that a fixed-point type needs. */
    int digits() {
        return wholeDigits + places;
    }

    /** The most decimal places of a number, or of a time's seconds. */
    int places() {
        return places;
    }

    boolean isLongs() {
        return type == Type.INTEGER && longs;
    }

    /** Whether each number is a {@code long}, or comes back from a {@code double} as it was. */
    boolean survivesBinary() {
        return doubles;
    }

    boolean hasInfinity() {
        return infinite;
    }
}
