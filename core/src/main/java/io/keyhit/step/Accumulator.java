package io.keyhit.step;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;

/** One aggregate function's state for all groups. */
public interface Accumulator {
    /** The part of an update that changes the state. Updates are applied one at a time, in the rows' order. */
    interface Update {
        /** Returns by how many bytes the values that are kept have grown. */
        long apply(int[] groupOfRow);
    }

    /** Whether it is also given the rows whose first value is NULL. */
    default boolean takesNull() {
        return false;
    }

    /** Does what can be done in parallel for the selected rows. */
    Update prepare(Vector[] values, Selection rows);

    /** About how much memory a group takes, besides any value that is kept for it. */
    int bytesAGroup();

    /** Makes room for that many groups. */
    void grow(int groups);

    Vector results(int from, int count);
}
