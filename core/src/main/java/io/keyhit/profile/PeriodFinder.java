package io.keyhit.profile;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for a range or an as-of column that tells apart the reference's rows of one equality key. */
final class PeriodFinder {
    private static final int MOST_BOUNDS = 12;

    /** The share of rows that may be at odds with their neighbours, since real tables have a few mistakes. */
    private static final double FLAWS = 0.02;

    private static final double HALF = 0.5;

    /** An incoming column is a rival if it finds this share of what the chosen one does. */
    private static final double NEARLY = 0.9;

    private final Trial trial;
    private final List<Facet> facets;
    private final List<Field> incoming;
    private final List<Pairing> key;
    private final String table;
    private final Collection<List<Sheet.Row>> groups;
    private final List<Integer> bounds;

    PeriodFinder(Trial trial, Sheet reference, String table, List<Field> incoming, List<Pairing> key) {
        this.trial = trial;
        this.facets = reference.facets();
        this.incoming = incoming;
        this.key = key;
        this.table = table;
        this.groups = trial.groups(key).values();
        this.bounds = IntStream.range(0, facets.size())
                .filter(index -> mayBound(facets.get(index)))
                .boxed()
                .sorted(Comparator.comparing(index -> !isNamedAsBound(facets.get(index))))
                .limit(MOST_BOUNDS)
                .toList();
    }

    /** Any two amounts may look like a range, so numbers need the names of one, as does all without an equality. */
    private boolean mayBound(Facet facet) {
        return facet.fits()
                && !facet.reading().isText()
                && key.stream().noneMatch(part -> part.facet().position() == facet.position())
                && (isNamedAsBound(facet) || (facet.reading().isTime() && !key.isEmpty()));
    }

    private static boolean isNamedAsBound(Facet facet) {
        return NameLikeness.isBound(facet.name());
    }

    @Nullable
    Proposal range() {
        for (int lower : bounds) {
            for (int upper : bounds) {
                Facet from = facets.get(lower);
                Facet to = facets.get(upper);
                boolean reversed = NameLikeness.isLowerBound(to.name()) && !NameLikeness.isUpperBound(to.name());
                if (lower == upper
                        || from.reading() != to.reading()
                        || reversed
                        || isNamedAsBound(from) != isNamedAsBound(to)) {
                    continue;
                }
                long closed = flaws(lower, upper, true);
                long halfOpen = flaws(lower, upper, false);
                Proposal proposal = Math.min(closed, halfOpen) > FLAWS * rows()
                        ? null
                        : withValue(lower, upper, closed <= halfOpen, Math.min(closed, halfOpen) == 0);
                if (proposal != null) {
                    return proposal;
                }
            }
        }
        return null;
    }

    private long rows() {
        return groups.stream().mapToLong(List::size).sum();
    }

    /** The ranges that hold nothing, or overlap the one before. */
    private long flaws(int lower, int upper, boolean inclusive) {
        long flaws = 0;
        for (List<Sheet.Row> group : groups) {
            List<Span> spans = group.stream()
                    .map(row -> Trial.span(row, lower, upper, inclusive))
                    .sorted()
                    .toList();
            flaws += IntStream.range(0, spans.size())
                    .filter(i ->
                            spans.get(i).isEmpty() || (i > 0 && spans.get(i - 1).overlaps(spans.get(i))))
                    .count();
        }
        return flaws;
    }

    @Nullable
    Proposal asOf() {
        for (int lower : bounds) {
            Facet facet = facets.get(lower);
            boolean starts = NameLikeness.isLowerBound(facet.name())
                    || (facet.reading().isTime() && !NameLikeness.isUpperBound(facet.name()));
            long distinct = groups.stream()
                    .mapToLong(group -> group.stream()
                            .mapToLong(row -> row.hashes()[lower])
                            .filter(hash -> hash != Facet.NULL)
                            .distinct()
                            .count())
                    .sum();
            Proposal proposal = starts && distinct >= (1 - FLAWS) * rows()
                    ? withValue(lower, Proposal.Period.NONE, true, distinct == rows())
                    : null;
            if (proposal != null) {
                return proposal;
            }
        }
        return null;
    }

    /** Chooses the incoming column that some bounds are for, by its name and then by the rows that it finds. */
    private @Nullable Proposal withValue(int lower, int upper, boolean inclusive, boolean unique) {
        Facet bound = facets.get(lower);
        double wanted = Math.max(1, HALF * trial.hits(key, null));
        Map<Field, Long> hits = new LinkedHashMap<>();
        for (Field field : incoming) {
            if (field.facet().reading() == bound.reading()
                    && key.stream().noneMatch(part -> part.field().name().equals(field.name()))) {
                hits.put(field, trial.hits(key, new Proposal.Period(field, lower, upper, inclusive)));
            }
        }
        hits.values().removeIf(count -> count < wanted);
        Predicate<Field> named = field -> NameLikeness.shareAWord(field.name(), bound.name() + " " + table);
        if (bound.reading() == Reading.NUMBER && hits.keySet().stream().anyMatch(named)) {
            hits.keySet().removeIf(named.negate());
        } else if (bound.reading() == Reading.NUMBER) {
            hits.keySet().removeIf(field -> NameLikeness.isOfKey(field.name()));
            if (hits.size() > 1) {
                return null;
            }
        }
        long most = hits.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        hits.values().removeIf(count -> count < NEARLY * most);
        List<Field> fields = List.copyOf(hits.keySet());
        return fields.isEmpty()
                ? null
                : new Proposal(
                        key,
                        new Proposal.Period(fields.get(0), lower, upper, inclusive),
                        unique,
                        fields.stream().skip(1).map(Field::name).toList());
    }
}
