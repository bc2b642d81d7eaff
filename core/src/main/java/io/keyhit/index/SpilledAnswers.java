package io.keyhit.index;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Type;
import io.keyhit.data.Words;
import io.keyhit.storage.SpillFile;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The candidates of spilled probes, on the disk in the same parts and the same order. So when the same probes come again,
 * each finds its answer next in its part, and none needs a number.
 *
 * <p>An answer is its size (4 bytes), a byte of its key's hash, and each candidate's {@linkplain Lengths length} and row.
 */
public final class SpilledAnswers {
    private static final int HEADER_BYTES = Integer.BYTES + 1;
    private static final int WRITTEN_BYTES = 32 << 10;

    /** A probe has so many candidates, or such long ones, that a batch of its like would not fit in memory. */
    public static final class TooLong extends RuntimeException {}

    /** The probes are not those that were answered. */
    public static final class OutOfStep extends RuntimeException {}

    private final Partitions partitions;
    private final SpillFile file;
    private final List<Type> types;
    private final Cursor[] cursors;

    /** The file has a series for each part. The types are those of the candidates' columns. */
    public SpilledAnswers(Partitions partitions, SpillFile file, List<Type> types) {
        this.partitions = partitions;
        this.file = file;
        this.types = types;
        this.cursors = new Cursor[partitions.count()];
    }

    /** Answers some probes of a part with their first {@code wanted} candidates, which may take {@code mostBytes} for one. */
    public void answer(int part, Finder finder, Probe probe, Selection probes, int wanted, int mostBytes) {
        TextBuilder out = new TextBuilder(0, 2 * WRITTEN_BYTES);
        RowCopier copier = new RowCopier(finder.store());
        Pairs pairs = new Pairs(Pages.TOUCHED_AT_ONCE);
        int records = 0;
        for (int from = 0; from < probes.count(); from += Pages.TOUCHED_AT_ONCE) {
            Selection rows = probes.slice(from, Pages.TOUCHED_AT_ONCE);
            long[] hashes = partitions.hashes(probe.keys(rows));
            Candidates candidates = finder.probe(probe, rows);
            for (int i = 0, found = 0; i < rows.count(); i++) {
                int start = out.position();
                out.reserve(HEADER_BYTES)[start + Integer.BYTES] = (byte) hashes[i];
                out.moveTo(start + HEADER_BYTES);
                boolean more =
                        found < candidates.rows().count() && candidates.rows().row(found) == rows.row(i);
                found += more ? 1 : 0;
                for (int left = wanted; more && left > 0; left -= pairs.count()) {
                    pairs.clear();
                    more = candidates.next(found - 1, Math.min(left, pairs.room()), pairs);
                    for (int pair = 0; pair < pairs.count(); pair++) {
                        copier.appendSized(pairs.addresses()[pair], out);
                        if (out.position() - start > mostBytes) {
                            throw new TooLong();
                        }
                    }
                }
                Words.putInt(out.reserve(0), start, out.position() - start);
                records++;
                if (out.position() >= WRITTEN_BYTES || from + i == probes.count() - 1) {
                    file.append(part, out.reserve(0), 0, out.position(), records);
                    out.moveTo(0);
                    records = 0;
                }
            }
        }
    }

    /** Goes back to the first answers. All must have been given. */
    public void rewind() {
        Arrays.setAll(cursors, part -> new Cursor(file.finish(part).iterator()));
    }

    /** How far one part has been read. */
    private final class Cursor {
        private final Iterator<SpillFile.Block> blocks;
        private byte[] buffer = {};
        private int at;
        private int left;

        Cursor(Iterator<SpillFile.Block> blocks) {
            this.blocks = blocks;
        }

        /** Copies the next answers, and notes their addresses from an index on. */
        void take(int count, Pages.Appender appender, long[] addresses, int first) {
            for (int done = 0; done < count; ) {
                if (left == 0) {
                    if (!blocks.hasNext()) {
                        throw new OutOfStep();
                    }
                    SpillFile.Block block = blocks.next();
                    buffer = file.read(block, buffer);
                    at = 0;
                    left = block.records();
                }
                int taken = Math.min(left, count - done);
                int start = at;
                for (int i = 0; i < taken; i++) {
                    addresses[first + done + i] = (long) at - start;
                    at += Words.getInt(buffer, at);
                }
                long copy = appender.record(at - start);
                System.arraycopy(
                        buffer,
                        start,
                        appender.pages().page(copy),
                        appender.pages().offset(copy),
                        at - start);
                for (int i = 0; i < taken; i++) {
                    addresses[first + done++] += copy;
                }
                left -= taken;
            }
        }
    }

    /** The answers to one batch. Only {@link #take} has to be called in the batches' order. */
    public final class Taking {
        private final Selection rows;
        private final Partitions.Spread spread;
        private final long[] addresses;
        private final RowStore store = new RowStore(new Pages(MemoryBudget.ofHeap(), 0, "a batch of rows"), types);

        public Taking(Probe probe, Selection rows) {
            this.rows = rows;
            this.spread = partitions.spread(probe.keys(rows));
            this.addresses = new long[rows.count()];
        }

        public void take() {
            try (Pages.Appender appender = store.pages().appender()) {
                appender.expect(32 * rows.count());
                for (int part = 0; part < cursors.length; part++) {
                    int first = spread.starts()[part];
                    cursors[part].take(spread.starts()[part + 1] - first, appender, addresses, first);
                }
            }
        }

        public Finder finder() {
            ListedFinder finder = new ListedFinder(store, rows.batchSize());
            Pages pages = store.pages();
            for (int i = 0; i < addresses.length; i++) {
                int index = spread.indexes()[i];
                byte[] page = pages.page(addresses[i]);
                int start = pages.offset(addresses[i]);
                if (page[start + Integer.BYTES] != (byte) spread.hashes()[index]) {
                    throw new OutOfStep();
                }
                for (int at = start + HEADER_BYTES, end = start + Words.getInt(page, start); at < end; ) {
                    int length = Lengths.read(page, at);
                    finder.add(rows.row(index), addresses[i] + (at - start) + Lengths.size(length));
                    at += Lengths.size(length) + length;
                }
            }
            return finder;
        }
    }
}
