package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;

/** What a batch's rows look for, in the form that an index takes. */
public interface Probe {
    /** Whether there is anything that must be equal. */
    boolean hasKeys();

    Keys keys(Selection rows);

    /** The values of one inequality, none of which is NULL, {@linkplain IndexShape.Inequality#encode encoded} for it. */
    Keys bounds(int bound, IndexShape.Inequality inequality, Selection rows);

    /** The values that must be equal, which may be NULL, and those in inequalities. */
    static Probe of(Vector[] keys, Vector[] bounds) {
        return new Probe() {
            @Override
            public boolean hasKeys() {
                return keys.length > 0;
            }

            @Override
            public Keys keys(Selection rows) {
                return KeyEncoder.encode(keys, rows);
            }

            @Override
            public Keys bounds(int bound, IndexShape.Inequality inequality, Selection rows) {
                return inequality.encode(bounds[bound], rows);
            }
        };
    }
}
