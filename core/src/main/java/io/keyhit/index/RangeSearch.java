package io.keyhit.index;

import io.keyhit.data.Words;
import java.util.Arrays;

/**
 * Gives the rows of a {@link RangeGroup} that meet all inequalities, in the order of matches, finding each only when it
 * is asked for.
 *
 * <p>The rows that meet the first inequality are the start of the group. The search walks them backwards, skipping
 * those that must fail the second. For disjoint ranges, as-of and light overlap that ends in a step or two. If it does
 * not, the tree takes over, best rank first, so no search scans a key's rows.
 */
final class RangeSearch {
    static final long ENDED = Long.MIN_VALUE;

    private static final int RANK_SHIFT = RangeGroup.INDEX_BITS + 4;

    /** Skips know only two inequalities, so with more a walk seldom ends before the tree would. */
    private static final int WALK_WITH_MORE_BOUNDS = 2;

    private final Pages pages;
    private final long[][] limits;
    private final int entryBytes;
    private final int addressOffset;

    /** The limits of the probe at hand. */
    private final long[] own;

    private long entries;
    private int rows;

    /** The rows before this one are still to be walked. */
    private int unwalked;

    /** No row that is still to be walked ranks before this. */
    private int unwalkedRank;

    /** Rows and nodes that meet the limits, as rank, level and index. */
    private long[] heap = new long[64];

    private int heapSize;

    /** The limits are by inequality, then by probe. */
    RangeSearch(Pages pages, long[][] limits) {
        this.pages = pages;
        this.limits = limits;
        this.own = new long[limits.length];
        this.entryBytes = RangeGroup.entryBytes(limits.length);
        this.addressOffset = RangeGroup.addressOffset(limits.length);
    }

    /** Starts on a group at its last entry that meets the first inequality or, if none does, at its first. */
    void start(int probe, long group, int groupRows, long lastEntry) {
        for (int bound = 0; bound < own.length; bound++) {
            own[bound] = limits[bound][probe];
        }
        entries = group;
        rows = groupRows;
        unwalked = (int) ((lastEntry - group) / entryBytes + 1 + SortedWords.isLess(own[0], pages.word(lastEntry)));
        unwalkedRank = -1;
        heapSize = 0;
        if (RangeGroup.isLarge(rows) && (pages.word(lastEntry + addressOffset) & RangeGroup.TANGLED) != 0) {
            offerAllBefore(rows);
        }
    }

    /**
     * What the first step of a walk from {@code lastEntry} shows, with one or two inequalities: the address of the first
     * match if that entry is sure to be it, beside {@link #ENDED} if no other can be one. Mostly that is the whole
     * search. It has no branch on the entries, so that the cache misses of many probes overlap.
     */
    long glance(int probe, long group, long lastEntry) {
        byte[] page = pages.page(lastEntry);
        int at = pages.offset(lastEntry);
        long before = Math.max(group, lastEntry - entryBytes);
        if (own.length > 2 || pages.isSplit(before, lastEntry + entryBytes)) {
            return 0;
        }
        long address = Words.get(page, at + addressOffset);
        long fails = SortedWords.isLess(limits[0][probe], Words.get(page, at));
        long earlier = ((before - lastEntry) >> 63) & ~fails;
        if (own.length == 2) {
            int previous = at - (int) (lastEntry - before);
            long skips = -(long) RangeGroup.skip(Words.get(page, previous + addressOffset + Long.BYTES)) >> 63;
            earlier &= skips | ~SortedWords.isLess(limits[1][probe], Words.get(page, previous + Long.BYTES));
            fails |= SortedWords.isLess(limits[1][probe], Words.get(page, at + Long.BYTES));
        }
        long best = -(address & RangeGroup.BEST_SO_FAR) >> 63;
        long tangled = -(address & RangeGroup.TANGLED) >> 63;
        return ((address & (RangeGroup.BEST_SO_FAR - 1) & ~fails & (best | ~earlier)) | (ENDED & ~earlier)) & ~tangled;
    }

    boolean mayHaveMore() {
        return heapSize > 0 || unwalked > 0;
    }

    /** The address of the next row, or 0. */
    long next() {
        while (true) {
            if (unwalked > 0 && (heapSize == 0 || heap[0] >> RANK_SHIFT > unwalkedRank)) {
                walk();
            }
            if (heapSize == 0) {
                return 0;
            }
            long best = pop();
            int level = (int) (best >> RangeGroup.INDEX_BITS) & 0xF;
            int index = (int) best & (RangeGroup.MOST_ROWS - 1);
            if (level == 0) {
                return pages.word(entries + (long) index * entryBytes + addressOffset) & (RangeGroup.BEST_SO_FAR - 1);
            }
            offer(level - 1, index << RangeGroup.FAN_OUT_BITS, (index + 1) << RangeGroup.FAN_OUT_BITS);
        }
    }

    private void walk() {
        int end = unwalked;
        int most = own.length > 2 && RangeGroup.isLarge(rows) ? WALK_WITH_MORE_BOUNDS : RangeGroup.LONGEST_WALK;
        for (int steps = 0; end > 0 && steps < most; steps++) {
            long entry = entries + (end - 1L) * entryBytes;
            long rankAndSkip = pages.word(entry + addressOffset + Long.BYTES);
            if (own.length > 1 && pages.word(entry + Long.BYTES) > own[1]) {
                end = RangeGroup.skip(rankAndSkip);
                continue;
            }
            end--;
            if (meetsFurtherBounds(entry)) {
                push(RangeGroup.rank(rankAndSkip), 0, end);
                if ((pages.word(entry + addressOffset) & RangeGroup.BEST_SO_FAR) != 0) {
                    unwalked = end;
                    unwalkedRank = RangeGroup.rank(rankAndSkip);
                    return;
                }
            }
        }
        offerAllBefore(end);
    }

    /** Leaves the first rows to the tree, as the fewest nodes that cover them. */
    private void offerAllBefore(int row) {
        unwalked = 0;
        for (int level = 0, end = row; end > 0; level++, end >>= RangeGroup.FAN_OUT_BITS) {
            offer(level, end & -RangeGroup.FAN_OUT, end);
        }
    }

    /** Keeps those of some nodes of a level that may hold a match. */
    private void offer(int level, int from, int to) {
        if (from == to) {
            return;
        }
        long first = entries + (RangeGroup.levelStart(rows, level) + from) * entryBytes;
        byte[] nodes = pages.page(first);
        int at = pages.offset(first);
        int length = (to - from) * entryBytes;
        if (!pages.isInOnePiece(first, length)) {
            nodes = pages.copyWords(first, length);
            at = 0;
        }
        for (int index = from; index < to; index++, at += entryBytes) {
            // Which inequality fails is anyone's guess, so all are tested without a branch.
            boolean meets = true;
            for (int bound = 0; bound < own.length; bound++) {
                meets &= Words.get(nodes, at + bound * Long.BYTES) <= own[bound];
            }
            if (meets) {
                push(RangeGroup.rank(Words.get(nodes, at + addressOffset + Long.BYTES)), level, index);
            }
        }
    }

    private boolean meetsFurtherBounds(long entry) {
        for (int bound = 2; bound < own.length; bound++) {
            if (pages.word(entry + (long) bound * Long.BYTES) > own[bound]) {
                return false;
            }
        }
        return true;
    }

    private void push(int rank, int level, int index) {
        long item = ((long) rank << RANK_SHIFT) | ((long) level << RangeGroup.INDEX_BITS) | index;
        if (heapSize == heap.length) {
            heap = Arrays.copyOf(heap, 2 * heapSize);
        }
        int at = heapSize++;
        for (; at > 0 && heap[(at - 1) >> 1] > item; at = (at - 1) >> 1) {
            heap[at] = heap[(at - 1) >> 1];
        }
        heap[at] = item;
    }

    private long pop() {
        long best = heap[0];
        long last = heap[--heapSize];
        int at = 0;
        for (int child = 1; child < heapSize; child = 2 * at + 1) {
            child += child + 1 < heapSize && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= last) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = last;
        return best;
    }
}
