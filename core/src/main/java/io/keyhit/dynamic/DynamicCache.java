package io.keyhit.dynamic;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.error.DamagedFile;
import io.keyhit.index.Candidates;
import io.keyhit.index.Finder;
import io.keyhit.index.Index;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyNumbers;
import io.keyhit.index.Keys;
import io.keyhit.index.ListedFinder;
import io.keyhit.index.Pages;
import io.keyhit.index.Pairs;
import io.keyhit.index.Probe;
import io.keyhit.index.RowStore;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.strategy.Server;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a dynamic lookup as they are now. The reference's own are in an ordinary cache, which never changes; those of
 * a key are copied here when it is first met. As a matcher it gives each key's current row. Whoever changes it holds its lock.
 */
public final class DynamicCache implements Server {
    private static final int ROWS_AT_ONCE = 1024;

    /** The head of a key whose rows in the reference have not been looked for. */
    private static final long UNSEEN = 0;

    /** The head of a key that has no row. */
    private static final long ABSENT = -1;

    private final Server base;
    private final Roles roles;
    private final RowCodec codec;
    private final @Nullable Timeline timeline;
    private final boolean nullsEqual;
    private final Pages pages;
    /** Has a lock of its own, since keys may be numbered in any order. */
    private final KeyNumbers keys;

    private final Versions versions;
    private final Overwrites overwrites;
    private final RowEditor editor;
    /** By the key's number: its current version or, if it has none, any. */
    private long[] heads = new long[ROWS_AT_ONCE];

    /**
     * Starts with the rows of {@code base}.
     *
     * @param pages what its memory is charged to
     * @param highestNumber what its sequence goes on from
     */
    public DynamicCache(
            Server base, StoredColumns stored, Roles roles, boolean nullsEqual, BigInteger highestNumber, Pages pages) {
        this.base = base;
        this.roles = roles;
        this.codec = new RowCodec(stored);
        this.versions = new Versions(pages, roles.history() != null);
        this.timeline = roles.history() == null ? null : new Timeline(roles.history(), codec, versions);
        this.nullsEqual = nullsEqual;
        this.pages = pages;
        this.keys = new KeyNumbers(new RowStore(pages, List.of()));
        this.overwrites = new Overwrites(codec, versions, pages);
        this.editor = new RowEditor(roles, codec, versions, timeline, overwrites, highestNumber);
    }

    /** The rows of a batch that could match and, by row, the number of each one's key, or -1. */
    record Sought(Probes probes, Selection rows, int[] numbers) {}

    /** Numbers a batch's keys. One that the reference lacks gets no number, unless it {@code mayBeAdded}. Needs no lock. */
    Sought seek(Probes probes, boolean mayBeAdded) {
        Selection rows = probes.matchable(nullsEqual);
        if (mayBeAdded) {
            return new Sought(probes, rows, number(probes, rows, true));
        }
        int[] numbers = number(probes, rows, false);
        BitSet present = new BitSet();
        load(probes, rows.where(row -> numbers[row] < 0), 1)
                .forEach(loaded -> Arrays.stream(loaded.rows()).forEach(present::set));
        int[] added = number(probes, rows.where(present::get), true);
        present.stream().forEach(row -> numbers[row] = added[row]);
        return new Sought(probes, rows, numbers);
    }

    private int[] number(Probes probes, Selection rows, boolean adds) {
        Keys encoded = KeyEncoder.encode(probes.keys(), rows);
        long[] hashes = keys.hashes(encoded);
        synchronized (keys) {
            return adds ? keys.number(encoded, hashes, new Vector[0], rows) : keys.find(encoded, hashes, rows);
        }
    }

    /** Copies the rows of those of a stretch's keys that are met for the first time, and brings all into the processor's cache. */
    void prepare(Sought sought, int from, int to) {
        long[] found = new long[to - from];
        int highest = 0;
        for (int i = from; i < to; i++) {
            highest = Math.max(highest, sought.numbers()[sought.rows().row(i)]);
        }
        if (highest >= heads.length) {
            pages.charge((2L * highest - heads.length) * Long.BYTES);
            heads = Arrays.copyOf(heads, 2 * highest);
        }
        for (int i = from; i < to; i++) {
            int number = sought.numbers()[sought.rows().row(i)];
            found[i - from] = number < 0 ? ABSENT : heads[number];
        }
        int[] unseen = new int[found.length];
        int unseenCount = 0;
        int count = 0;
        for (int i = 0; i < found.length; i++) {
            int row = sought.rows().row(from + i);
            if (found[i] > 0) {
                found[count++] = found[i];
            } else if (found[i] == UNSEEN && heads[sought.numbers()[row]] == UNSEEN) {
                heads[sought.numbers()[row]] = ABSENT;
                unseen[unseenCount++] = row;
            }
        }
        adopt(sought, sought.rows().subset(unseen, unseenCount));
        versions.touch(found, count);
    }

    private void adopt(Sought sought, Selection unseen) {
        Cells view = codec.newView();
        for (Loaded loaded : load(sought.probes(), unseen, Integer.MAX_VALUE)) {
            for (int i = 0; i < loaded.rows().length; i++) {
                int number = sought.numbers()[loaded.rows()[i]];
                heads[number] = versions.add(view.of(loaded.block(), i), number, Versions.State.LOADED);
            }
        }
        for (int i = 0; timeline != null && i < unseen.count(); i++) {
            int number = sought.numbers()[unseen.row(i)];
            heads[number] = heads[number] == ABSENT ? ABSENT : timeline.arrange(heads[number]);
        }
    }

    /** Some of the reference's own rows, and for each the row of the batch that has its key. */
    private record Loaded(int[] rows, Cells.Block block) {}

    /** Up to {@code most} of the reference's own rows for each of some probes. */
    private List<Loaded> load(Probes probes, Selection rows, int most) {
        if (rows.isEmpty()) {
            return List.of();
        }
        try {
            List<Loaded> loaded = new ArrayList<>();
            Finder finder = base.serve(probes);
            Candidates candidates = finder.probe(Probe.of(probes.keys(), probes.bounds()), rows);
            Pairs pairs = new Pairs(Math.min(
                    Math.min(ROWS_AT_ONCE, 2 * rows.count()), finder.store().rowsABatch()));
            for (int probe = 0; probe < candidates.rows().count(); probe++) {
                do {
                    if (pairs.room() == 0) {
                        loaded.add(read(pairs, finder.store()));
                    }
                } while (candidates.next(probe, Math.min(most, pairs.room()), pairs) && most > 1);
            }
            loaded.add(read(pairs, finder.store()));
            return List.copyOf(loaded);
        } catch (DamagedFile e) {
            base.recover(e);
            return load(probes, rows, most);
        }
    }

    private Loaded read(Pairs pairs, RowStore store) {
        Loaded loaded = new Loaded(
                Arrays.copyOf(pairs.rows(), pairs.count()),
                codec.encode(store.read(pairs.addresses(), pairs.count()), pairs.count(), roles.compared()));
        pairs.clear();
        return loaded;
    }

    /** Of a key that has been {@linkplain #prepare prepared}: its current version or, if it has none, any. 0 while it has no row. */
    long head(int number) {
        return number < 0 ? 0 : Math.max(0, heads[number]);
    }

    void setHead(int number, long version) {
        heads[number] = version;
    }

    Versions versions() {
        return versions;
    }

    Overwrites overwrites() {
        return overwrites;
    }

    RowCodec codec() {
        return codec;
    }

    RowEditor editor() {
        return editor;
    }

    @Nullable
    Timeline timeline() {
        return timeline;
    }

    @Override
    public Finder serve(Probes probes) {
        Sought sought = seek(probes, false);
        Selection rows = sought.rows();
        CopiedRows current = new CopiedRows(rows.batchSize(), codec.width());
        Cells view = codec.newView();
        synchronized (this) {
            prepare(sought, 0, rows.count());
            for (int i = 0; i < rows.count(); i++) {
                long head = head(sought.numbers()[rows.row(i)]);
                if (head != 0 && (timeline == null || timeline.isCurrent(head))) {
                    current.set(rows.row(i), versions.read(head, view));
                }
            }
        }
        return ListedFinder.of(codec.decode(current.block()), codec.stored().types(), rows.where(current::has));
    }

    /** What the rows so far have done to it. */
    public synchronized Changes changes() {
        overwrites.applyToAll();
        return new Changes(codec, timeline, versions);
    }

    @Override
    public Strategy strategy() {
        return Strategy.CACHED;
    }

    @Override
    public long rows() {
        return base.rows();
    }

    @Override
    public long bytes() {
        return base.bytes() + pages.bytes();
    }

    @Override
    public List<Index> wholeIndexes() {
        return base.wholeIndexes();
    }

    @Override
    public int rowsABatch() {
        return base.rowsABatch();
    }
}
