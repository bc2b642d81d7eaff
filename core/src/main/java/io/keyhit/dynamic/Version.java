package io.keyhit.dynamic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of a dynamic cache as it is now. A key has one, or several if the cache keeps history. */
final class Version {
    /** What write-back has to do with it. */
    enum State {
        LOADED,
        CHANGED,
        /** Of a new key, or a copy of such a one: only the columns that the lookup fills have values. */
        ADDED,
        /** A copy of a row of the reference. */
        COPIED
    }

    /** The object, its row's array, and its places in the lists that hold it. */
    static final int OVERHEAD_BYTES = 56;

    byte[] row;
    State state;
    /** All versions of its key, ascending by their start; null without history. */
    final @Nullable List<Version> history;

    Version(byte[] row, State state, @Nullable List<Version> history) {
        this.row = row;
        this.state = state;
        this.history = history;
    }
}
