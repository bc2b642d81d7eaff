package io.keyhit.profile;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range between two encoded values, of which null is no bound. */
final class Span implements Comparable<Span> {
    private static final Comparator<Span> ORDER = Comparator.<Span, byte @Nullable []>comparing(
                    span -> span.lower, Comparator.nullsFirst(Arrays::compareUnsigned))
            .thenComparing(span -> span.upper, Comparator.nullsLast(Arrays::compareUnsigned));

    private final byte @Nullable [] lower;
    private final byte @Nullable [] upper;
    private final boolean inclusive;

    /** It is {@code inclusive} if it holds both of its bounds. */
    Span(byte @Nullable [] lower, byte @Nullable [] upper, boolean inclusive) {
        this.lower = lower;
        this.upper = upper;
        this.inclusive = inclusive;
    }

    /** The encoded values of the selected rows, in the selection's order, with null for NULL. */
    static List<byte @Nullable []> codes(Vector values, Selection rows) {
        Keys keys = KeyEncoder.encode(new Vector[] {values}, rows);
        List<byte @Nullable []> codes = new ArrayList<>(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            codes.add(values.isNull(rows.row(i)) ? null : keys.copy(i));
        }
        return codes;
    }

    boolean isEmpty() {
        return endsBefore(this);
    }

    boolean endsBefore(Span other) {
        return upper != null && other.lower != null && Arrays.compareUnsigned(upper, other.lower) < (inclusive ? 0 : 1);
    }

    boolean overlaps(Span other) {
        return !endsBefore(other) && !other.endsBefore(this);
    }

    /** Whether a value is at least its lower bound and within its upper one. */
    boolean holds(byte[] value) {
        return (lower == null || Arrays.compareUnsigned(lower, value) <= 0) && !endsBefore(new Span(value, null, true));
    }

    int bytes() {
        return (lower == null ? 0 : lower.length) + (upper == null ? 0 : upper.length);
    }

    @Override
    public int compareTo(Span other) {
        return ORDER.compare(this, other);
    }
}
