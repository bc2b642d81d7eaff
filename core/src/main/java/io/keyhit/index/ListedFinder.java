package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import java.util.Arrays;
import java.util.List;

/** The candidates of one batch where they are already known. */
public final class ListedFinder implements Finder {
    private final RowStore store;
    /** By row, where its candidates start and end among the addresses. */
    private final int[] starts;

    private final int[] ends;
    private long[] addresses;
    private int count;

    public ListedFinder(RowStore store, int batchSize) {
        this.store = store;
        this.starts = new int[batchSize];
        this.ends = new int[batchSize];
        this.addresses = new long[batchSize];
    }

    /** Gives each selected row one candidate, which has its values in the columns. */
    public static ListedFinder of(Vector[] columns, List<Type> types, Selection rows) {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.text(rows).length(rows) + (long) Words.SLACK * rows.count();
        }
        RowStore store = new RowStore(Pages.forBatch(bytes), types);
        long[] keys = store.store(KeyEncoder.encode(new Vector[0], rows), columns, rows);
        ListedFinder finder = new ListedFinder(store, rows.batchSize());
        for (int i = 0; i < keys.length; i++) {
            finder.add(rows.row(i), store.rowOf(keys[i]));
        }
        return finder;
    }

    /** Gives a row its next candidate. All of one row's are added together. */
    public void add(int row, long address) {
        if (count == addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * count);
        }
        starts[row] = ends[row] == 0 ? count : starts[row];
        addresses[count++] = address;
        ends[row] = count;
    }

    @Override
    public RowStore store() {
        return store;
    }

    @Override
    public Candidates probe(Probe probe, Selection selected) {
        Selection rows = selected.where(row -> ends[row] > 0);
        return new Candidates() {
            @Override
            public Selection rows() {
                return rows;
            }

            @Override
            public boolean next(int index, int limit, Pairs pairs) {
                int row = rows.row(index);
                for (int left = limit; left > 0 && starts[row] < ends[row]; left--) {
                    pairs.add(row, addresses[starts[row]++]);
                }
                return starts[row] < ends[row];
            }
        };
    }
}
