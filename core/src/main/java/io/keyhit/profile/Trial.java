package io.keyhit.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries keys on samples: the input's, and a reference's rows in whole groups of one column's value. */
final class Trial {
    private static final int MOST_ROWS = 50_000;

    private final List<Sheet.Row> rows;
    private final int inputRows;

    /** The groups that the input asks for come first, so that a small input is tried in full on a huge reference. */
    Trial(Sheet reference, @Nullable Pairing anchor, int inputRows) {
        Set<Long> asked = new HashSet<>();
        if (anchor != null) {
            Arrays.stream(anchor.field().hashes())
                    .filter(hash -> hash != Facet.NULL)
                    .forEach(asked::add);
        }
        this.inputRows = inputRows;
        this.rows = reference.sample(
                MOST_ROWS,
                batch -> anchor == null
                        ? new long[batch.rows().count()]
                        : Arrays.stream(Facet.hashes(anchor.facet().values(batch, batch.rows()), batch.rows()))
                                .map(hash -> hash == Facet.NULL
                                        ? Long.MAX_VALUE
                                        : asked.contains(hash) ? hash | Long.MIN_VALUE : hash & Long.MAX_VALUE)
                                .toArray());
    }

    /** The reference's rows by an equality key, without those that have a NULL in it. */
    Map<Long, List<Sheet.Row>> groups(List<Pairing> key) {
        Map<Long, List<Sheet.Row>> groups = new HashMap<>();
        for (Sheet.Row row : rows) {
            groups.computeIfAbsent(hash(key, part -> row.hashes()[part.index()]), hash -> new ArrayList<>())
                    .add(row);
        }
        groups.remove(Facet.NULL);
        return groups;
    }

    private static long hash(List<Pairing> key, java.util.function.ToLongFunction<Pairing> parts) {
        long hash = 1;
        for (Pairing part : key) {
            long value = parts.applyAsLong(part);
            if (value == Facet.NULL) {
                return Facet.NULL;
            }
            hash = Hashes.combine(hash, value);
        }
        return hash;
    }

    /** The share of the reference's rows that are the first with their key. */
    double uniqueness(List<Pairing> key) {
        Collection<List<Sheet.Row>> groups = groups(key).values();
        return (double) groups.size()
                / Math.max(1, groups.stream().mapToInt(List::size).sum());
    }

    /** For each row of the input's sample, the reference's row that it would get, or null. */
    List<Sheet.@Nullable Row> matches(List<Pairing> key, Proposal.@Nullable Period period) {
        Map<Long, List<Sheet.Row>> groups = groups(key);
        if (period != null) {
            groups.values()
                    .forEach(group -> group.sort(
                            Comparator.comparing(row -> new Span(row.codes().get(period.lower()), null, true))));
        }
        List<Sheet.@Nullable Row> matches = new ArrayList<>();
        for (int row = 0; row < inputRows; row++) {
            int incoming = row;
            List<Sheet.Row> group = groups.get(hash(key, part -> part.field().hashes()[incoming]));
            matches.add(
                    group == null
                            ? null
                            : period == null
                                    ? group.get(0)
                                    : holder(
                                            group,
                                            period,
                                            period.value().codes().get(row)));
        }
        return matches;
    }

    /** The last of a group's rows that starts by a value, if that holds it. */
    private static Sheet.@Nullable Row holder(List<Sheet.Row> group, Proposal.Period period, byte @Nullable [] value) {
        if (value == null) {
            return null;
        }
        int started = 0;
        for (int end = group.size(); started < end; ) {
            int middle = (started + end) >>> 1;
            if (new Span(group.get(middle).codes().get(period.lower()), null, true).holds(value)) {
                started = middle + 1;
            } else {
                end = middle;
            }
        }
        Sheet.Row last = started == 0 ? null : group.get(started - 1);
        return last != null
                        && span(last, period.lower(), period.upper(), period.inclusive())
                                .holds(value)
                ? last
                : null;
    }

    static Span span(Sheet.Row row, int lower, int upper, boolean inclusive) {
        return new Span(
                row.codes().get(lower),
                upper == Proposal.Period.NONE ? null : row.codes().get(upper),
                inclusive);
    }

    long hits(List<Pairing> key, Proposal.@Nullable Period period) {
        return matches(key, period).stream().filter(Objects::nonNull).count();
    }

    /** Whether some row has neither of two bounds. */
    boolean lacksBoth(int lower, int upper) {
        return rows.stream()
                .anyMatch(row -> row.codes().get(lower) == null && row.codes().get(upper) == null);
    }
}
