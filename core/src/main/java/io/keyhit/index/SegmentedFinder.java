package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds rows in the indexes of several neighbouring stretches of a reference, and merges them into the order of matches. */
public final class SegmentedFinder implements Finder {
    /** Tells where a stored row stands in the order of matches. */
    public interface RowOrder {
        /** The values that the shape's order is of, for the one row given. */
        Vector[] valuesOf(Vector[] stored);
    }

    /** Those whose rows win ties come first. */
    private final List<Index> segments;

    private final IndexShape shape;
    private final RowStore store;
    private final RowOrder order;

    SegmentedFinder(List<Index> inReferenceOrder, IndexShape shape, RowStore store, RowOrder order) {
        this.segments = new ArrayList<>(inReferenceOrder);
        this.shape = shape;
        this.store = store;
        this.order = order;
        if (shape.reversed()) {
            Collections.reverse(segments);
        }
    }

    @Override
    public RowStore store() {
        return store;
    }

    @Override
    public List<Index> wholeIndexes() {
        return segments;
    }

    @Override
    public Candidates probe(Probe probe, Selection rows) {
        Merged merged = new Merged(rows);
        for (int segment = segments.size() - 1; segment >= 0; segment--) {
            merged.addFirst(segments.get(segment).probe(probe, rows));
        }
        return merged;
    }

    /** One probe's candidates in one segment, with the next of them drawn. */
    private static final class Stream {
        final Candidates candidates;
        final int probe;

        @Nullable
        Stream after;

        boolean more = true;
        long head;
        byte @Nullable [] headKey;

        Stream(Candidates candidates, int probe, @Nullable Stream after) {
            this.candidates = candidates;
            this.probe = probe;
            this.after = after;
        }
    }

    private final class Merged implements Candidates {
        private final Selection rows;
        private final @Nullable Stream[] streams;
        private final Pairs drawn = new Pairs(1);

        Merged(Selection rows) {
            this.rows = rows;
            this.streams = new Stream[rows.count()];
        }

        void addFirst(Candidates part) {
            for (int own = 0, probe = 0; own < part.rows().count(); probe++) {
                if (rows.row(probe) == part.rows().row(own)) {
                    streams[probe] = new Stream(part, own++, streams[probe]);
                }
            }
        }

        @Override
        public Selection rows() {
            return rows;
        }

        @Override
        public boolean next(int probe, int limit, Pairs pairs) {
            for (int given = 0; given < limit; given++) {
                Stream best = best(probe);
                if (best == null) {
                    return false;
                }
                pairs.add(rows.row(probe), best.head);
                best.head = 0;
                best.headKey = null;
            }
            return true;
        }

        private @Nullable Stream best(int probe) {
            Stream best = null;
            for (Stream stream = streams[probe];
                    stream != null && (best == null || !shape.order().isEmpty());
                    stream = stream.after) {
                if (hasHead(stream) && (best == null || isBefore(stream, best))) {
                    best = stream;
                }
            }
            return best;
        }

        private boolean hasHead(Stream stream) {
            while (stream.head == 0 && stream.more) {
                drawn.clear();
                stream.more = stream.candidates.next(stream.probe, 1, drawn);
                stream.head = drawn.count() == 0 ? 0 : drawn.addresses()[0];
            }
            return stream.head != 0;
        }

        private boolean isBefore(Stream one, Stream other) {
            int comparison = Arrays.compareUnsigned(key(one), key(other));
            return shape.reversed() ? comparison > 0 : comparison < 0;
        }

        private byte[] key(Stream stream) {
            if (stream.headKey == null) {
                Vector[] values = order.valuesOf(store.read(new long[] {stream.head}, 1));
                stream.headKey = KeyEncoder.encode(values, shape.order(), Selection.all(1))
                        .copy(0);
            }
            return stream.headKey;
        }
    }
}
