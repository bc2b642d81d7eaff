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

    /** As many as the longest array has slots for. */
    private static final int MOST_KEYS = 1 << 28;

    private final RowStore store;
    private final Pages.Appender appender;
    private final long seed = ThreadLocalRandom.current().nextLong();

    /**
     * Two words a slot. The first is the key's {@linkplain #tag tag} above one more than its number. The second is the key
     * itself if it fits, which spares a read elsewhere, and else its address.
     */
    private long[] slots = new long[2048];

    private long[] keyAddresses = new long[slots.length / 4];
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
        for (int from = 0; from < hashes.length; from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(hashes.length, from + Pages.TOUCHED_AT_ONCE);
            touch(keys, hashes, from, to);
            if (!find(keys, hashes, rows, from, to, numbers)) {
                writer = writer == null ? store.writer(columns, rows) : writer;
                for (int i = from; i < to; i++) {
                    if (numbers[rows.row(i)] < 0) {
                        numbers[rows.row(i)] = add(keys, i, hashes[i], writer, rows.row(i));
                    }
                }
            }
        }
        if (writer != null) {
            store.count(writer);
        }
        return numbers;
    }

    /** Numbers a key, unless an earlier row of its batch has just brought it. */
    private int add(Keys keys, int index, long hash, RowWriter writer, int row) {
        int tag = tag(keys, index, hash);
        int at = slotOf(keys, index, tag);
        if (slots[at] != 0) {
            return (int) slots[at] - 1;
        }
        keyAddresses[count] = writer.store(keys, index, row, appender);
        slots[at + 1] = tag < 0 ? keyAddresses[count] : keys.firstWord(index);
        slots[at] = (long) tag << Integer.SIZE | ++count;
        if (count == keyAddresses.length) {
            grow();
        }
        return count - 1;
    }

    /** Each selected row's number, indexed like the batch, or -1 for a key that has none. */
    public int[] find(Keys keys, long[] hashes, Selection rows) {
        int[] numbers = new int[rows.batchSize()];
        for (int from = 0; from < hashes.length; from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(hashes.length, from + Pages.TOUCHED_AT_ONCE);
            touch(keys, hashes, from, to);
            find(keys, hashes, rows, from, to, numbers);
        }
        return numbers;
    }

    /** Says whether all were found. */
    private boolean find(Keys keys, long[] hashes, Selection rows, int from, int to, int[] numbers) {
        int all = 0;
        for (int i = from; i < to; i++) {
            int number = (int) slots[slotOf(keys, i, tag(keys, i, hashes[i]))] - 1;
            numbers[rows.row(i)] = number;
            all |= number;
        }
        return all >= 0;
    }

    /** 31 bits of the hash, and a sign that says that the key is longer than a word. */
    private static int tag(Keys keys, int index, long hash) {
        return ((int) hash & Integer.MAX_VALUE) | ((Long.BYTES - keys.length(index)) & Integer.MIN_VALUE);
    }

    private int firstSlot(int tag) {
        return (2 * tag) & (slots.length - 1);
    }

    /** Brings what finding some keys will most likely read into the processor's cache, in loops whose misses overlap. */
    private void touch(Keys keys, long[] hashes, int from, int to) {
        if (count < FEWEST_TOUCHED) {
            return;
        }
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += (byte) slots[firstSlot((int) hashes[i])];
        }
        Pages.keep(sum);
        long[] addresses = new long[to - from];
        int longKeys = 0;
        for (int i = from; i < to; i++) {
            int tag = tag(keys, i, hashes[i]);
            int at = firstSlot(tag);
            if (tag < 0) {
                at = (int) (slots[at] >>> Integer.SIZE) == tag ? at : (at + 2) & (slots.length - 1);
                addresses[longKeys] = slots[at + 1];
                longKeys += (int) (slots[at] >>> Integer.SIZE) == tag ? 1 : 0;
            }
        }
        store.pages().touch(addresses, 0, longKeys, Long.BYTES);
    }

    /** The key's slot, or the empty one where it would go. */
    private int slotOf(Keys keys, int index, int tag) {
        int at = firstSlot(tag);
        while (slots[at] != 0
                && ((int) (slots[at] >>> Integer.SIZE) != tag || !holds(slots[at + 1], keys, index, tag))) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    private boolean holds(long word, Keys keys, int index, int tag) {
        return tag < 0 ? keys.match(index, store.pages(), word) != 0 : word == keys.firstWord(index);
    }

    private void grow() {
        if (count >= MOST_KEYS) {
            throw KeyhitException.machine(
                    "an aggregate or a dynamic cache is limited to " + Wording.count(count, "key") + ".");
        }
        store.pages().charge(5L * count * Long.BYTES);
        long[] old = slots;
        slots = new long[2 * old.length];
        keyAddresses = Arrays.copyOf(keyAddresses, 2 * count);
        for (int from = 0; from < old.length; from += 2) {
            if (old[from] != 0) {
                int at = firstSlot((int) (old[from] >>> Integer.SIZE));
                while (slots[at] != 0) {
                    at = (at + 2) & (slots.length - 1);
                }
                slots[at] = old[from];
                slots[at + 1] = old[from + 1];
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
