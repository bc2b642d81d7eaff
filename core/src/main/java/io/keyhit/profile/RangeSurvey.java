package io.keyhit.profile;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.lookup.Probes;
import io.keyhit.plan.Way;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the reference rows whose ranges overlap another's of the same key. It keeps the rows that come first by the
 * hash of their key and then by their ranges, so a row that is kept has with it all that it could start within.
 */
final class RangeSurvey {
    private static final int SHOWN = 3;

    /** With several ranges, a row may have to be held against all the others. */
    private static final int MOST_WITH_SEVERAL = 1 << 13;

    private record Row(long key, List<Span> spans, String keyLabel, String label) {}

    private static final Comparator<Row> ORDER = Comparator.comparingLong(Row::key)
            .thenComparing(row -> row.spans().get(0))
            .thenComparing(Row::label);

    private final List<Way.Range> ranges;
    private final Least<Row> kept;
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong empty = new AtomicLong();

    RangeSurvey(List<Way.Range> ranges, int capacity) {
        this.ranges = ranges;
        this.kept = new Least<>(ranges.size() == 1 ? capacity : Math.min(capacity, MOST_WITH_SEVERAL), ORDER);
    }

    void add(Probes keyed) {
        Selection selected = keyed.rows();
        long[] keys = Hashes.ofKeys(keyed.keys(), selected);
        List<List<byte @Nullable []>> bounds = Arrays.stream(keyed.bounds())
                .map(bound -> Span.codes(bound, selected))
                .toList();
        for (int i = 0; i < keys.length; i++) {
            List<Span> spans = new ArrayList<>();
            boolean isEmpty = false;
            int bytes = 0;
            for (Way.Range range : ranges) {
                Span span = new Span(
                        bounds.get(range.lower()).get(i),
                        bounds.get(range.upper()).get(i),
                        range.inclusive());
                spans.add(span);
                isEmpty |= span.isEmpty();
                bytes = Math.max(bytes, span.bytes());
            }
            (isEmpty ? empty : rows).incrementAndGet();
            if (!isEmpty && bytes <= 2 * Hashes.LONGEST_KEPT && kept.admits(new Row(keys[i], spans, "", ""))) {
                int row = selected.row(i);
                kept.add(new Row(
                        keys[i], spans, Hashes.joined(Hashes.labels(keyed.keys(), row)), label(keyed.bounds(), row)));
            }
        }
    }

    private String label(Vector[] bounds, int row) {
        return ranges.stream()
                .map(range ->
                        Hashes.label(bounds[range.lower()], row) + " to " + Hashes.label(bounds[range.upper()], row))
                .collect(Collectors.joining(" by "));
    }

    Profile.Overlaps facts() {
        List<Row> sorted = kept.sorted();
        Deque<Row> open = new ArrayDeque<>();
        TreeSet<String> examples = new TreeSet<>();
        long overlapping = 0;
        for (Row row : sorted) {
            Row other = overlapped(open, row);
            if (other != null) {
                overlapping++;
                examples.add((row.keyLabel().isEmpty() ? "" : row.keyLabel() + ": ") + other.label() + " and "
                        + row.label());
            }
            open.add(row);
        }
        return new Profile.Overlaps(
                sorted.size() == rows.get()
                        ? Count.exactly(overlapping)
                        : Count.about((double) overlapping / Math.max(1, sorted.size()) * rows.get()),
                empty.get(),
                examples.stream().limit(SHOWN).toList());
    }

    /** The first of the earlier rows that overlaps a row, or null. Those that it passes for good are removed. */
    private static @Nullable Row overlapped(Deque<Row> earlier, Row row) {
        for (Iterator<Row> others = earlier.iterator(); others.hasNext(); ) {
            Row other = others.next();
            if (other.key() != row.key()
                    || other.spans().get(0).endsBefore(row.spans().get(0))) {
                others.remove();
            } else if (IntStream.range(0, row.spans().size())
                    .allMatch(i -> row.spans().get(i).overlaps(other.spans().get(i)))) {
                return other;
            }
        }
        return null;
    }
}
