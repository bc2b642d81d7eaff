package io.keyhit.index;

import io.keyhit.data.Vector;
import java.util.Arrays;

/**
 * Holds rows, and gives them back in the order of their keys. Rows with equal keys stay in the order they were added.
 */
public final class SortedRows {
    /** An address, a row number, an item, and the sorter's scratch space. */
    private static final int BYTES_A_ROW = 64;

    private final RowStore store;
    private long[] keyAddresses = new long[1024];
    private long[] rowNumbers = new long[keyAddresses.length];
    private int count;
    private int[] order = {};

    public SortedRows(RowStore store) {
        this.store = store;
    }

    /** Adds rows by the addresses that the store gave their keys. One thread calls at a time. */
    public void add(long[] addresses, long[] numbers) {

        store.pages().charge((long) addresses.length * BYTES_A_ROW);
        if (count + addresses.length > keyAddresses.length) {
            keyAddresses = Arrays.copyOf(keyAddresses, 2 * (count + addresses.length));
            rowNumbers = Arrays.copyOf(rowNumbers, keyAddresses.length);
        }
        System.arraycopy(numbers, 0, rowNumbers, count, numbers.length);
        System.arraycopy(addresses, 0, keyAddresses, count, addresses.length);
        count += addresses.length;
    }

    public RowStore store() {
        return store;
    }

    public boolean isFull(long allowance) {
        return store.pages().bytes() > allowance || count > RangeGroup.MOST_ROWS / 2;
    }

    long keyAddress(int position) {
        return keyAddresses[order[position]];
    }

    /** Sorts the rows, and returns how many there are. */
    public int sort() {
        Pages pages = store.pages();
        order = new int[count];
        Arrays.setAll(order, item -> item);
        new Sorter().sort(order, 0, count, new Sorter.Order() {
            @Override
            public long word(int item, int index) {
                return StoredKeys.word(pages, keyAddresses[item], index) ^ Long.MIN_VALUE;
            }

            @Override
            public boolean hasWord(int item, int index) {
                return StoredKeys.length(pages, keyAddresses[item]) > index * Long.BYTES;
            }
        });
        return count;
    }

    /** The number that the row at a position of the sorted ones was added with. */
    public long rowNumber(int position) {
        return rowNumbers[order[position]];
    }

    /** Some of the sorted rows. */
    public Vector[] rows(int from, int size) {
        long[] addresses = new long[size];
        for (int i = 0; i < size; i++) {
            addresses[i] = store.rowOf(keyAddresses[order[from + i]]);
        }
        return store.read(addresses, size);
    }
}
