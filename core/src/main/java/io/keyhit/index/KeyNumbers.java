package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers distinct keys from 0 in the order that they first appear, and keeps a row for each. Not thread-safe. */
public final class KeyNumbers {
    /** So few keys stay in the processor's cache by themselves. */
    private static final int FEWEST_TOUCHED = 16_384;

    private final RowStore store;
    private final Pages.Appender appender;
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** The low half of a key's hash above one more than its number. */
    private long[] slots = new long[1024];

    private long[] keyAddresses = new long[slots.length / 2];
    private int count;

    public KeyNumbers(RowStore store) {
        this.store = store;
        this.appender = store.pages().appender();
    }

    public int count() {
        return count;
    }

    /** The keys' hashes in the selection's order. Any thread may call this, at any time. */
    public long[] hashes(Keys keys) {
        return keys.hashes(seed);
    }

    /** Each selected row's number, indexed like the batch. Of a new key, the row's {@code columns} are kept. */
    public int[] number(Keys keys, long[] hashes, Vector[] columns, Selection rows) {
        int[] numbers = new int[rows.batchSize()];
        RowWriter writer = null;
        for (int i = 0; i < rows.count(); i++) {
            if (i % Pages.TOUCHED_AT_ONCE == 0) {
                touch(hashes, i, Math.min(hashes.length, i + Pages.TOUCHED_AT_ONCE));
            }
            int row = rows.row(i);
            int at = find(keys, i, (int) hashes[i]);
            if (slots[at] == 0) {
                writer = writer == null ? store.writer(columns, rows) : writer;
                keyAddresses[count] = writer.store(keys, i, row, appender);
                slots[at] = (hashes[i] << 32) | ++count;
            }
            numbers[row] = (int) slots[at] - 1;
            if (count == keyAddresses.length) {
                grow();
            }
        }
        if (writer != null) {
            store.count(writer);
        }
        return numbers;
    }

    /** Each selected row's number, indexed like the batch, or -1 for a key that has none. */
    public int[] find(Keys keys, long[] hashes, Selection rows) {
        int[] numbers = new int[rows.batchSize()];
        for (int from = 0; from < hashes.length; from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(hashes.length, from + Pages.TOUCHED_AT_ONCE);
            touch(hashes, from, to);
            for (int i = from; i < to; i++) {
                numbers[rows.row(i)] = (int) slots[find(keys, i, (int) hashes[i])] - 1;
            }
        }
        return numbers;
    }

    /** Brings what finding some keys will most likely read into the processor's cache, in loops whose misses overlap. */
    private void touch(long[] hashes, int from, int to) {
        if (count < FEWEST_TOUCHED) {
            return;
        }
        long[] likely = new long[to - from];
        for (int i = 0; i < likely.length; i++) {
            likely[i] = slots[(int) hashes[from + i] & (slots.length - 1)];
        }
        for (int i = 0; i < likely.length; i++) {
            int hash = (int) hashes[from + i];
            long slot = (int) (likely[i] >>> 32) == hash ? likely[i] : slots[(hash + 1) & (slots.length - 1)];
            likely[i] = keyAddresses[Math.max(0, (int) slot - 1)];
        }
        store.pages().touch(likely, 0, likely.length, Long.BYTES);
    }

    private int find(Keys keys, int row, int hash) {
        int at = hash & (slots.length - 1);
        while (slots[at] != 0
                && ((int) (slots[at] >>> 32) != hash
                        || keys.match(row, store.pages(), keyAddresses[(int) slots[at] - 1]) == 0)) {
            at = (at + 1) & (slots.length - 1);
        }
        return at;
    }

    private void grow() {
        if (count >= RangeGroup.MOST_ROWS) {
            throw KeyhitException.machine(
                    "an aggregate or a dynamic cache is limited to " + Wording.count(count, "key") + ".");
        }
        store.pages().charge(3L * count * Long.BYTES);
        long[] old = slots;
        slots = new long[2 * old.length];
        keyAddresses = Arrays.copyOf(keyAddresses, 2 * count);
        for (long slot : old) {
            if (slot != 0) {
                int at = (int) (slot >>> 32) & (slots.length - 1);
                while (slots[at] != 0) {
                    at = (at + 1) & (slots.length - 1);
                }
                slots[at] = slot;
            }
        }
    }

    /** The rows that were kept for some numbers. */
    public Vector[] rows(int from, int size) {
        long[] addresses = new long[size];
        for (int i = 0; i < size; i++) {
            addresses[i] = store.rowOf(keyAddresses[from + i]);
        }
        return store.read(addresses, size);
    }
}
