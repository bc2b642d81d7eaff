package io.keyhit.step;

import io.keyhit.error.KeyhitException;
import java.util.Arrays;

/** A row that stops the run. */
public final class RowFailure extends KeyhitException {
    private final long rowNumber;
    private final int[] position;

    RowFailure(String message, long rowNumber, int[] position) {
        super(Owner.DATA, message, null);
        this.rowNumber = rowNumber;
        this.position = position;
    }

    public long rowNumber() {
        return rowNumber;
    }

    /** Whether this row comes before another of the same chunk. */
    boolean isBefore(RowFailure other) {
        return Arrays.compare(position, other.position) < 0;
    }
}
