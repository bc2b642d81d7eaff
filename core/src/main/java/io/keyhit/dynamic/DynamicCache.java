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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a dynamic lookup as they are now. The reference's own are in an ordinary cache, which never changes; those of
 * a key are copied here when it is first met. As a matcher it gives each key's current row. Whoever changes it holds its lock.
 */
public final class DynamicCache implements Server {
    private static final int ROWS_AT_ONCE = 1024;

    private final Server base;
    private final Roles roles;
    private final RowCodec codec;
    private final @Nullable Timeline timeline;
    private final boolean nullsEqual;
    private final Pages pages;
    private final KeyNumbers keys;
    private final RowEditor editor;
    /** By the key's number: its current version or, if it has none, any. Null while it has no row. */
    private @Nullable Version[] heads = new Version[ROWS_AT_ONCE];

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
        this.timeline = roles.history() == null ? null : new Timeline(roles.history(), codec);
        this.nullsEqual = nullsEqual;
        this.pages = pages;
        this.keys = new KeyNumbers(new RowStore(pages, List.of()));
        this.editor = new RowEditor(roles, codec, timeline, highestNumber);
    }

    /** The keys of a batch, ready to be found. */
    record Sought(Probes probes, Selection rows, Keys keys, long[] hashes) {}

    /** Needs no lock. */
    Sought seek(Probes probes) {
        Selection rows = probes.matchable(nullsEqual);
        Keys encoded = KeyEncoder.encode(probes.keys(), rows);
        return new Sought(probes, rows, encoded, keys.hashes(encoded));
    }

    /** The number of each row's key, by row. A key that the reference lacks has -1, unless it {@code mayBeAdded}. */
    int[] number(Sought sought, boolean mayBeAdded) {
        int[] numbers = keys.find(sought.keys(), sought.hashes(), sought.rows());
        Selection unknown = sought.rows().where(row -> numbers[row] < 0);
        if (!mayBeAdded && !unknown.isEmpty()) {
            Map<Integer, List<byte[]>> present = load(sought.probes(), unknown, 1);
            unknown = unknown.where(present::containsKey);
        }
        if (!unknown.isEmpty()) {
            adopt(sought.probes(), unknown, numbers);
        }
        return numbers;
    }

    private void adopt(Probes probes, Selection unknown, int[] numbers) {
        int[] next = {keys.count()};
        Keys encoded = KeyEncoder.encode(probes.keys(), unknown);
        int[] given = keys.number(encoded, keys.hashes(encoded), new Vector[0], unknown);
        // Keys are numbered in order of first appearance.
        Selection fresh = unknown.where(row -> {
            numbers[row] = given[row];
            return given[row] == next[0] && ++next[0] > 0;
        });
        if (keys.count() > heads.length) {
            heads = Arrays.copyOf(heads, 2 * keys.count());
        }
        load(probes, fresh, Integer.MAX_VALUE).forEach((row, rows) -> heads[numbers[row]] = editor.adopt(rows));
    }

    /** Up to {@code most} of the reference's own rows for each of some probes, for those that have any. */
    private Map<Integer, List<byte[]>> load(Probes probes, Selection rows, int most) {
        try {
            Map<Integer, List<byte[]>> loaded = new HashMap<>();
            Finder finder = base.serve(probes);
            Candidates candidates = finder.probe(Probe.of(probes.keys(), probes.bounds()), rows);
            Pairs pairs = new Pairs(Math.min(
                    Math.min(ROWS_AT_ONCE, 2 * rows.count()), finder.store().rowsABatch()));
            for (int probe = 0; probe < candidates.rows().count(); probe++) {
                do {
                    if (pairs.room() == 0) {
                        read(pairs, finder.store(), loaded);
                    }
                } while (candidates.next(probe, Math.min(most, pairs.room()), pairs) && most > 1);
            }
            read(pairs, finder.store(), loaded);
            return loaded;
        } catch (DamagedFile e) {
            base.recover(e);
            return load(probes, rows, most);
        }
    }

    private void read(Pairs pairs, RowStore store, Map<Integer, List<byte[]>> loaded) {
        Cells.Block block = codec.encode(store.read(pairs.addresses(), pairs.count()), pairs.count(), roles.compared());
        Cells view = codec.newView();
        for (int i = 0; i < pairs.count(); i++) {
            loaded.computeIfAbsent(pairs.rows()[i], row -> new ArrayList<>(1))
                    .add(view.of(block, i).copy());
        }
        pairs.clear();
    }

    @Nullable
    Version head(int number) {
        return number < 0 ? null : heads[number];
    }

    void setHead(int number, Version version) {
        heads[number] = version;
    }

    /** Charges what the rows have grown by. */
    void settleMemory() {
        pages.charge(editor.takeGrowth());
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
        Sought sought = seek(probes);
        byte[] @Nullable [] current = new byte[sought.rows().batchSize()][];
        synchronized (this) {
            int[] numbers = number(sought, false);
            for (int i = 0; i < sought.rows().count(); i++) {
                Version head = head(numbers[sought.rows().row(i)]);
                current[sought.rows().row(i)] =
                        head != null && (timeline == null || timeline.isCurrent(head)) ? head.row : null;
            }
            settleMemory();
        }
        return ListedFinder.of(
                codec.decode(current), codec.stored().types(), sought.rows().where(row -> current[row] != null));
    }

    /** What the rows so far have done to it. */
    public synchronized Changes changes() {
        return new Changes(codec, timeline, editor.touched());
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
