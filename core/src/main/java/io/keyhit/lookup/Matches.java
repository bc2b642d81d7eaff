package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.index.RowReader;
import io.keyhit.index.RowStore;

/** The match that each row of a batch has taken, read while it is still in the processor's cache. */
final class Matches {
    private final Lookup lookup;
    private final RowReader reader;
    private final byte[] taken;

    Matches(Lookup lookup, RowStore store, int batchSize, int mostMatches) {
        this.lookup = lookup;
        this.reader = store.reader(batchSize, lookup.returned().isEmpty() ? 0 : mostMatches);
        this.taken = new byte[batchSize];
    }

    /** Gives each of the first {@code count} rows the match at its address, unless it has one. Changes the arrays. */
    void offer(int[] rows, long[] addresses, int count) {
        int first = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[first] = row;
            addresses[first] = addresses[i];
            first += 1 - taken[row];
            taken[row] = 1;
        }
        if (!lookup.returned().isEmpty()) {
            reader.read(rows, addresses, first);
        }
    }

    /** The columns that the lookup adds to the selected rows. */
    Vector[] columns(Batch batch, Selection rows) {
        return lookup.columns(reader.columns(), taken, taken, batch, rows);
    }
}
