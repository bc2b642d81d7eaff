package io.keyhit.flow;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import org.jspecify.annotations.Nullable;

/** A table as a series of chunks that can be decoded at the same time. */
public interface Chunks extends AutoCloseable {
    /** Gives up the chunks that have not been taken. Only a scan that may be followed by another needs this. */
    @Override
    default void close() {}
    /**
     * Takes the next chunk, or returns null at the end. One thread calls at a time, so this does as little as it can.
     */
    @Nullable
    Chunk next(Lane lane);

    /** Some neighbouring rows. */
    interface Chunk {
        /** Called once, by the thread that took the chunk. The batch is valid until that thread takes another. */
        Batch decode();
    }

    /** Reads some rows of a table that is held in memory. */
    interface Rows {
        Origin read(int from, int count);
    }

    /** The chunks of a table in memory, each of at most {@code mostRows}. */
    static Chunks of(int size, int mostRows, Rows rows) {
        return new Chunks() {
            private static final int ROWS = 1024;
            private int taken;

            @Override
            public @Nullable Chunk next(Lane lane) {
                int from = taken;
                int count = Math.min(Math.min(ROWS, mostRows), size - from);
                taken += count;
                return count == 0
                        ? null
                        : () -> {
                            Origin origin = rows.read(from, count);
                            return new Batch(origin.columns(), Selection.all(count), origin, true);
                        };
            }
        };
    }
}
