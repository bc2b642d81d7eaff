package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One LEFT JOIN, which keeps every incoming row and adds a match's columns.
 *
 * <p>Where the key alone decides, the reference is ranked once and then joined. Otherwise the pairs are ranked. Neither needs
 * an index, whereas a LATERAL subquery reads the whole reference for each row without one, and on PostgreSQL is slower than
 * both even with one.
 */
public final class Link {
    /** How many of a row's matches are wanted. */
    public enum Take {
        ONE,
        /** One, and the number of them. */
        ONE_AND_COUNT,
        ALL
    }

    private final String prefix;
    private final Match match;
    private final Take take;
    private final Idiom idiom;
    private final List<Sql> referenceKeys;
    private final List<Sql> incomingKeys;
    private final List<Sql> order;
    private final Set<String> returned = new LinkedHashSet<>();

    Link(String prefix, Match match, List<Match.Ordering> order, Take take, Idiom idiom) {
        this.prefix = prefix;
        this.match = match;
        this.take = take;
        this.idiom = idiom;
        this.referenceKeys = match.referenceKeys(idiom);
        this.incomingKeys = match.incomingKeys(idiom);
        this.order = match.order(order, idiom);
    }

    /** Has it add a column of the reference. */
    public Value.Stored bring(int position) {
        Value.Stored column = new Value.Stored(match.reference(), position);
        returned.add(column.alias());
        return column;
    }

    /** The condition that a row has a match. */
    public String isHit() {
        return hit() + " IS NOT NULL";
    }

    public Take take() {
        return take;
    }

    private String hit() {
        return prefix + "hit";
    }

    /** Which of its incoming row's matches a row has, from 1; and 1 if it has none. */
    String rank() {
        return prefix + "rank";
    }

    /** The number of a row's matches, or 1 if they are not counted; NULL or 0 if it has none. */
    String matches() {
        return take == Take.ONE_AND_COUNT ? prefix + "count" : hit();
    }

    boolean ranksPairs() {
        return !match.paired().isEmpty() || !idiom.joinsRanked();
    }

    /** The names of the columns that it adds. */
    List<String> added() {
        Set<String> names = new LinkedHashSet<>(returned);
        names.addAll(List.of(hit(), matches(), rank()));
        return List.copyOf(names);
    }

    /**
     * The query of the joined rows.
     *
     * @param carried the names of the incoming columns
     * @param identity those that tell the incoming rows apart
     */
    Sql join(Sql incoming, List<String> carried, List<String> identity) {
        List<Sql> offered = new ArrayList<>();
        List<Sql> on = new ArrayList<>();
        for (int i = 0; i < referenceKeys.size(); i++) {
            offered.add(referenceKeys.get(i).plus(" AS " + prefix + "key" + i));
            on.add(incomingKeys.get(i).between(prefix + "key" + i + idiom.equality(match.nullsEqual()), ""));
        }
        on.addAll(match.preconditions());
        on.addAll(match.paired());
        offered.add(Sql.of("1 AS " + hit()));
        offered.addAll(Clauses.names(ranksPairs() ? match.reference().aliases() : List.copyOf(returned)));

        // PostgreSQL expects rank = 1 to leave next to no rows, and plans the next join as a nested loop.
        List<Sql> chosen = take == Take.ALL ? List.of() : List.of(Sql.of(rank() + " <= 1"));
        List<Sql> items = Clauses.names(carried);
        items.addAll(Clauses.names(List.copyOf(returned)));
        items.add(Sql.of(hit()));
        if (ranksPairs()) {
            items.addAll(windows(Clauses.names(identity), hit()));
            return Clauses.select(
                    List.of(Sql.of("*")), joined(items, incoming, offered, on).between("(", ") p"), chosen);
        }
        offered.addAll(windows(referenceKeys, "*"));
        on.addAll(chosen);
        items.add(Sql.of("COALESCE(" + rank() + ", 1) AS " + rank()));
        if (take == Take.ONE_AND_COUNT) {
            items.add(Sql.of(matches()));
        }
        return joined(items, incoming, offered, on);
    }

    private List<Sql> windows(List<Sql> partition, String counted) {
        Sql rank = Clauses.over("ROW_NUMBER()", partition, order).plus(" AS " + rank());
        return take == Take.ONE_AND_COUNT
                ? List.of(
                        rank,
                        Clauses.over("COUNT(" + counted + ")", partition, List.of())
                                .plus(" AS " + matches()))
                : List.of(rank);
    }

    private Sql joined(List<Sql> items, Sql incoming, List<Sql> offered, List<Sql> on) {
        Sql reference = idiom.joinable(offered, match.from(), match.filters());
        return Clauses.select(
                items,
                incoming.between("(", ") s LEFT JOIN (")
                        .plus(reference)
                        .plus(") r ON ")
                        .plus(Clauses.all(on)),
                List.of());
    }
}
