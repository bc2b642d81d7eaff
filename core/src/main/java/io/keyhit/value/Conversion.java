package io.keyhit.value;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import java.util.function.Supplier;

/** Turns the values of one type into another. The result keeps their spelling. Safe to share between threads. */
public interface Conversion {
    /** Hears of each value that does not fit. The row is NULL in the result. */
    interface Misfits {
        /** The problem is a sentence that starts with the value. */
        void add(int row, Supplier<String> problem);

        /** As {@link #add}, where it may as well be other values that are wrong, so that the run cannot go on. */
        default void stop(int row, Supplier<String> problem) {
            add(row, problem);
        }
    }

    Vector apply(Vector values, Selection rows, Misfits misfits);
}
