package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import java.util.Arrays;
import java.util.List;

/**
 * Finds a reference's rows by an equality key and any number of inequalities. Immutable, and shared by all threads.
 *
 * <p>A key's hash picks a partition, and a slot in that partition's open-addressed table. A slot holds some bits of the
 * hash and the address of a stored key. After that key comes its only row or, if the slot says {@link #GROUP}, the
 * address and length of a group: a list of row addresses in the order of matches, or a {@link RangeGroup}.
 *
 * <p>A batch is probed in short loops, each making one step for all rows, so that their cache misses overlap.
 */
public final class Index implements Finder {
    static final long GROUP = 1L << Pages.ADDRESS_BITS;
    static final int GROUP_HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private static final long ADDRESS = GROUP - 1;
    private static final long TAG = -(GROUP << 1);

    /** All of an index that is not in its pages: for each partition the address and the number of its slots, and each inequality's dictionary. */
    record Root(
            long rows,
            long keys,
            long seed,
            int partitionBits,
            long[] tables,
            int[] capacities,
            List<OrderCodes.Dictionary> dictionaries) {}

    private final IndexShape shape;
    private final RowStore store;
    private final Pages pages;
    private final Root root;
    private final OrderCodes[] codes;

    Index(IndexShape shape, RowStore store, Root root) {
        this.shape = shape;
        this.store = store;
        this.pages = store.pages();
        this.root = root;
        this.codes = new OrderCodes[root.dictionaries().size()];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = new OrderCodes(pages, root.dictionaries().get(i));
        }
    }

    Root root() {
        return root;
    }

    @Override
    public RowStore store() {
        return store;
    }

    public long rows() {
        return root.rows();
    }

    /** The number of distinct keys. */
    public long keys() {
        return root.keys();
    }

    @Override
    public List<Index> wholeIndexes() {
        return List.of(this);
    }

    /** The rows whose keys it has, whatever their bounds. */
    public Selection present(Vector[] keys, Selection rows) {
        return find(Probe.of(keys, new Vector[0]), rows, new long[rows.count()], new int[rows.count()]);
    }

    static int partition(long hash, int bits) {
        return (int) (hash >>> 56) >>> (8 - bits);
    }

    static int firstSlot(long hash, int capacity) {
        return (int) ((((hash >>> 24) & 0xFFFFFFFFL) * capacity) >>> 32);
    }

    static long tag(long hash) {
        return hash << (Pages.ADDRESS_BITS + 1);
    }

    static void writeGroupHeader(Pages pages, long header, long group, int length) {
        byte[] page = pages.page(header);
        int at = pages.offset(header);
        Words.put(page, at, group);
        Words.put(page, at + Integer.BYTES, (group >>> 32) | ((long) length << 32));
    }

    @Override
    public Candidates probe(Probe probe, Selection selected) {
        long[] found = new long[selected.count()];
        int[] lengths = new int[selected.count()];
        Selection present =
                probe.hasKeys() ? find(probe, selected, found, lengths) : findForAll(probe, selected, found, lengths);
        if (codes.length == 0) {
            return new ListedCandidates(pages, present, found, lengths);
        }
        long[][] limits = new long[codes.length][];
        for (int i = 0; i < codes.length; i++) {
            limits[i] = limits(i, probe, present);
        }
        return new RangeCandidates(pages, present, found, lengths, limits);
    }

    /** Returns the rows whose keys are there, and notes for each in turn what {@link #resolve} does. */
    private Selection find(Probe probe, Selection selected, long[] found, int[] lengths) {
        Keys keys = probe.keys(selected);
        long[] hashes = keys.hashes(root.seed());
        addressSlots(hashes, found);
        pages.touch(found, 0, hashes.length, 2 * Long.BYTES);
        long[] addresses = readSlots(hashes, found);
        int reach = keys.usualLength() + (codes.length == 0 ? store.reach() : Pages.WIDE_REACH - Long.BYTES);
        if (reach < Words.SLACK) {
            pages.touch(addresses, 0, addresses.length, reach);
        } else {
            pages.touchWide(addresses, addresses.length, reach);
        }
        return resolve(keys, hashes, found, lengths, selected);
    }

    /** Without key columns, all rows have the key of the first. */
    private Selection findForAll(Probe probe, Selection selected, long[] found, int[] lengths) {
        Selection first = find(probe, selected.slice(0, 1), found, lengths);
        if (first.isEmpty()) {
            return first;
        }
        Arrays.fill(found, found[0]);
        Arrays.fill(lengths, lengths[0]);
        return selected;
    }

    private void addressSlots(long[] hashes, long[] addresses) {
        for (int i = 0; i < hashes.length; i++) {
            int partition = partition(hashes[i], root.partitionBits());
            addresses[i] =
                    root.tables()[partition] + (long) firstSlot(hashes[i], root.capacities()[partition]) * Long.BYTES;
        }
    }

    private long slot(int partition, int index) {
        return pages.word(root.tables()[partition] + (long) index * Long.BYTES);
    }

    /**
     * Replaces the address of each hash's first slot by a slot with its tag, or 0, and returns addresses that can be
     * read: those of the slots' keys. Nearly always the slot is among the first three, which are tested without a
     * branch.
     */
    private long[] readSlots(long[] hashes, long[] found) {
        long[] addresses = new long[hashes.length];
        for (int i = 0; i < hashes.length; i++) {
            byte[] page = pages.page(found[i]);
            int at = pages.offset(found[i]);
            long tag = tag(hashes[i]);
            long slot = withTag(
                    Words.get(page, at),
                    tag,
                    withTag(Words.get(page, at + 8), tag, withTag(Words.get(page, at + 16), tag, 0)));
            slot = slot != 0 ? slot : taggedSlot(hashes[i], 0);
            found[i] = slot;
            addresses[i] = slot != 0 ? slot & ADDRESS : root.tables()[0];
        }
        return addresses;
    }

    private static long withTag(long slot, long tag, long otherwise) {
        long same = (((slot ^ tag) >>> (Pages.ADDRESS_BITS + 1)) - 1) >> 63;
        return otherwise ^ ((otherwise ^ slot) & same);
    }

    /** The hash's first slot with its tag, past {@code skipped} such slots; or 0. */
    private long taggedSlot(long hash, int skipped) {
        int partition = partition(hash, root.partitionBits());
        int capacity = root.capacities()[partition];
        int left = skipped;
        for (int at = firstSlot(hash, capacity); ; at = at + 1 == capacity ? 0 : at + 1) {
            long slot = slot(partition, at);
            if (slot == 0 || ((slot & TAG) == tag(hash) && left-- == 0)) {
                return slot;
            }
        }
    }

    /**
     * Compares the keys with the stored ones, and returns the rows that have theirs. For each of those in turn, the
     * slots are replaced by the address of its row and a length of 0, or by those of its group.
     */
    private Selection resolve(Keys keys, long[] hashes, long[] found, int[] lengths, Selection selected) {
        int[] rows = new int[hashes.length];
        int count = 0;
        for (int i = 0; i < hashes.length; i++) {
            int skipped = 0;
            for (long slot = found[i]; slot != 0; slot = taggedSlot(hashes[i], skipped++)) {
                long after = keys.match(i, pages, slot & ADDRESS);
                if (after != 0) {
                    boolean group = (slot & GROUP) != 0;
                    found[count] = group ? pages.word(after) : after;
                    lengths[count] = group ? (int) Words.get(pages.page(after), pages.offset(after) + Long.BYTES) : 0;
                    rows[count++] = selected.row(i);
                    break;
                }
            }
        }
        return selected.subset(rows, count);
    }

    private long[] limits(int bound, Probe probe, Selection present) {
        IndexShape.Inequality inequality = shape.bounds().get(bound);
        long[] limits = codes[bound].codes(probe.bounds(bound, inequality, present));
        for (int i = 0; i < limits.length && inequality.strict(); i++) {
            limits[i]--;
        }
        return limits;
    }
}
