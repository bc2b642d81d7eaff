package io.keyhit.index;

import io.keyhit.data.Words;
import java.util.Arrays;

/**
 * Builds the slots and groups of one partition after another, as {@link Index} lays them out. Each thread has its own.
 */
final class PartitionBuilder {
    /** What the arrays here and in the sorter take for a row, besides its notes. */
    private static final int SCRATCH_BYTES_A_ROW = 56;

    private final IndexShape shape;
    private final RowStore store;
    private final Pages pages;
    private final Pages scratch;
    private final Pages.Appender appender;
    private final Sorter sorter = new Sorter();
    private final RangeGroupWriter ranges;
    private final long[] touched = new long[2 * Pages.TOUCHED_AT_ONCE];

    private long[][] notes = {};
    private int count;
    private int capacity;

    /** Each row's group; once they are sorted into groups, its rank within it. */
    private int[] groupOf = {};

    private int[] firstRows = {};
    private int[] groupEnds = {};
    private int[] members = {};
    private int[] table = {};
    private int groups;

    private final Sorter.Order byBounds = new Sorter.Order() {
        @Override
        public long word(int row, int index) {
            long code = notes[IndexBuilder.FIRST_CODE + index][row];
            return index == 0 ? code : ~code;
        }

        @Override
        public boolean hasWord(int row, int index) {
            return index < shape.bounds().size();
        }
    };

    PartitionBuilder(IndexShape shape, RowStore store, Pages.Appender appender, Pages scratch) {
        this.shape = shape;
        this.store = store;
        this.pages = store.pages();
        this.scratch = scratch;
        this.appender = appender;
        this.ranges = new RangeGroupWriter(shape.bounds().size(), appender);
    }

    static int scratchBytesARow(int noteCount) {
        return noteCount * Long.BYTES + SCRATCH_BYTES_A_ROW;
    }

    /** Starts a partition, and returns the arrays to put its notes in. */
    long[][] begin(int noteCount, int rows) {
        count = rows;
        if (groupOf.length <= rows) {
            int size = rows + rows / 8 + 1;
            scratch.charge((long) (size - groupOf.length) * scratchBytesARow(noteCount));
            notes = new long[noteCount][size];
            groupOf = new int[size];
            firstRows = new int[size];
            groupEnds = new int[size];
            members = new int[size];
        }
        return notes;
    }

    /** Returns the address of the slots. */
    long build() {
        findGroups();
        sortIntoGroups();
        capacity = 2 * groups + 1;
        // Empty words on both sides: the first may have been overrun, and a probe reads past the last slot.
        long slots = appender.words(capacity + 2L * Words.SLACK / Long.BYTES) + Words.SLACK;
        for (int group = 0; group < groups; group++) {
            // A key is copied unless its one row follows it.
            if (group % Pages.TOUCHED_AT_ONCE == 0
                    && (groups < count - count / 8 || !shape.bounds().isEmpty())) {
                touchFirstKeys(group, Math.min(groups, group + Pages.TOUCHED_AT_ONCE));
            }
            insert(slots, group);
        }
        return slots;
    }

    int capacity() {
        return capacity;
    }

    private void findGroups() {
        groups = 0;
        resetTable(Math.min(count, 1 << 16));
        for (int row = 0; row < count; row++) {
            if (2 * groups >= table.length) {
                resetTable(count);
            }
            if (row % Pages.TOUCHED_AT_ONCE == 0 && groups < row - row / 64) {
                touchRepeatedKeys(row, Math.min(count, row + Pages.TOUCHED_AT_ONCE));
            }
            int group = groupFor(row);
            groupOf[row] = group;
            groupEnds[group]++;
        }
    }

    /** Brings the keys that will most likely be compared into the processor's cache: those of rows and their groups. */
    private void touchRepeatedKeys(int from, int to) {
        long[] hashes = notes[IndexBuilder.HASH];
        long[] keys = notes[IndexBuilder.KEY_ADDRESS];
        int size = 0;
        for (int row = from; row < to; row++) {
            int first = firstRows[Math.max(0, table[(int) hashes[row] & (table.length - 1)] - 1)];
            touched[size++] = keys[row];
            touched[size++] = keys[first];
        }
        pages.touch(touched, 0, size, Long.BYTES);
    }

    private void touchFirstKeys(int from, int to) {
        for (int group = from; group < to; group++) {
            touched[group - from] = notes[IndexBuilder.KEY_ADDRESS][firstRows[group]];
        }
        pages.touch(touched, 0, to - from, Long.BYTES);
    }

    /** Makes the table fit that many groups, with those so far in it. */
    private void resetTable(int size) {
        int length = Integer.highestOneBit(Math.max(1, size)) << 2;
        if (table.length == length) {
            Arrays.fill(table, 0);
        } else {
            table = new int[length];
        }
        for (int group = 0; group < groups; group++) {
            int at = (int) notes[IndexBuilder.HASH][firstRows[group]] & (length - 1);
            while (table[at] != 0) {
                at = (at + 1) & (length - 1);
            }
            table[at] = group + 1;
        }
    }

    private int groupFor(int row) {
        long[] hashes = notes[IndexBuilder.HASH];
        long[] keys = notes[IndexBuilder.KEY_ADDRESS];
        int at = (int) hashes[row] & (table.length - 1);
        for (; table[at] != 0; at = (at + 1) & (table.length - 1)) {
            int first = firstRows[table[at] - 1];
            if (hashes[first] == hashes[row] && StoredKeys.same(pages, keys[first], keys[row])) {
                return table[at] - 1;
            }
        }
        firstRows[groups] = row;
        groupEnds[groups] = 0;
        table[at] = ++groups;
        return groups - 1;
    }

    /** Turns the groups' sizes into their ends among the members. */
    private void sortIntoGroups() {
        for (int group = 0, start = 0; group < groups; group++) {
            int size = groupEnds[group];
            groupEnds[group] = start;
            start += size;
        }
        for (int row = 0; row < count; row++) {
            members[groupEnds[groupOf[row]]++] = row;
        }
    }

    private void insert(long slots, int group) {
        int from = group == 0 ? 0 : groupEnds[group - 1];
        int to = groupEnds[group];
        long hash = notes[IndexBuilder.HASH][firstRows[group]];
        long key = notes[IndexBuilder.KEY_ADDRESS][firstRows[group]];
        long entry = to - from == 1 && shape.bounds().isEmpty() ? key : writeGroup(key, from, to) | Index.GROUP;
        int at = Index.firstSlot(hash, capacity);
        while (pages.word(slots + (long) at * Long.BYTES) != 0) {
            at = at + 1 == capacity ? 0 : at + 1;
        }
        pages.setWord(slots + (long) at * Long.BYTES, Index.tag(hash) | entry);
    }

    private long writeGroup(long key, int from, int to) {
        long[] addresses = notes[IndexBuilder.KEY_ADDRESS];
        long header = StoredKeys.copy(key, Index.GROUP_HEADER_BYTES, appender);
        long toRow = StoredKeys.distanceToRow(pages, key);
        for (int i = from; i < to; i++) {
            int row = members[i];
            addresses[row] = toRow > 0 ? addresses[row] + toRow : store.rowOf(addresses[row]);
        }
        if (!shape.order().isEmpty()) {
            sorter.sort(members, from, to, OrderCodes.order(notes[notes.length - 1], scratch));
        }
        long array = shape.bounds().isEmpty() ? writeList(from, to) : writeRanges(from, to);
        Index.writeGroupHeader(pages, StoredKeys.after(pages, header), array, to - from);
        return header;
    }

    private long writeList(int from, int to) {
        long list = appender.words(to - from);
        for (int i = 0; i < to - from; i++) {
            int row = members[shape.reversed() ? to - 1 - i : from + i];
            pages.setWord(list + (long) i * Long.BYTES, notes[IndexBuilder.KEY_ADDRESS][row]);
        }
        return list;
    }

    private long writeRanges(int from, int to) {
        // Worst first, so that of rows with equal bounds the best comes last, where a search starts.
        for (int low = from, high = to - 1; low < high && !shape.reversed(); low++, high--) {
            int row = members[low];
            members[low] = members[high];
            members[high] = row;
        }
        for (int i = from; i < to; i++) {
            groupOf[members[i]] = to - 1 - i;
        }
        sorter.sort(members, from, to, byBounds);
        boolean tangled = shape.bounds().size() > 1
                && Tangles.isTangled(notes, shape.bounds().size(), groupOf, members, from, to);
        if (tangled) {
            Tangles.arrange(notes, shape.bounds().size(), members, from, to, sorter);
        }
        return ranges.write(notes, groupOf, members, from, to, tangled);
    }
}
