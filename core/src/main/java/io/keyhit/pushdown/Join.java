package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A source and the references that are joined to it, each in a query around the one before. */
public final class Join {
    /** The number of a row in the source. */
    static final String ROW = "kh_row";

    /** Every database takes this many, with room for Keyhit's own. */
    private static final int MOST_COLUMNS = 900;

    private static final int MOST_LINKS = 20;

    private final Side source;
    private final Idiom idiom;
    private final String numbering;
    private final List<Link> links = new ArrayList<>();
    private final List<Side> sides = new ArrayList<>();
    private int columns;

    public Join(JdbcTable table, Facts facts) {
        this.idiom = Idiom.of(facts);
        this.source = new Side(table, "kh_s");
        this.numbering = idiom.numbering(source);
        this.columns = table.demanded().size();
        sides.add(source);
    }

    public Side source() {
        return source;
    }

    public Database database() {
        return source.relation().database();
    }

    List<Side> sides() {
        return sides;
    }

    /** How many links it has so far. */
    public int size() {
        return links.size();
    }

    public Idiom idiom() {
        return idiom;
    }

    /** A reference for one use of a lookup. */
    public Side reference(JdbcTable table) {
        columns += table.demanded().size();
        if (columns > MOST_COLUMNS || links.size() >= MOST_LINKS) {
            throw new Obstacle(
                    "the join would have more than " + MOST_COLUMNS + " columns or " + MOST_LINKS + " tables");
        }
        Side side = new Side(table, "kh_r" + sides.size() + "_");
        sides.add(side);
        return side;
    }

    public Link add(Match match, List<Match.Ordering> order, Link.Take take) {
        if (!match.keys().isEmpty()) {
            idiom.requireQuick(source, match);
        }
        Link link = new Link("kh_j" + (links.size() + 1) + "_", match, order, take, idiom);
        links.add(link);
        return link;
    }

    /** The links that may give several rows for one. */
    List<Link> multiplying() {
        return multiplyingFrom(0);
    }

    List<Link> multiplyingAfter(Link link) {
        return multiplyingFrom(links.indexOf(link) + 1);
    }

    List<Link> multiplyingFrom(int index) {
        return links.stream()
                .skip(index)
                .filter(link -> link.take() == Link.Take.ALL)
                .toList();
    }

    /** The condition that a row is not one of the further copies that some links make. */
    static Sql isFirst(List<Link> multiplying) {
        return Clauses.all(
                multiplying.stream().map(link -> Sql.of(link.rank() + " = 1")).toList());
    }

    /** A query of the joined rows, in no order. */
    Sql select(List<Sql> items, List<Sql> conditions) {
        boolean numbered = isOrdered() || links.stream().anyMatch(Link::ranksPairs);
        List<String> identity = new ArrayList<>(numbered ? List.of(ROW) : List.of());
        List<String> carried = new ArrayList<>(source.aliases());
        carried.addAll(identity);
        Sql rows = source.rows(numbered ? List.of(numbering + " AS " + ROW) : List.of(), true);
        for (Link link : links) {
            rows = link.join(rows, carried, identity);
            carried.addAll(link.added());
            if (link.take() == Link.Take.ALL) {
                identity.add(link.rank());
            }
        }
        return Clauses.select(items, rows.between("(", ") j"), conditions);
    }

    /** As {@link #select}, in the source's order if it has one, and with the copies of a row together in theirs. */
    Sql selectInOrder(List<Sql> items, List<Sql> conditions) {
        StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").add(ROW);
        multiplying().forEach(link -> order.add(link.rank()));
        return select(items, conditions).plus(isOrdered() ? order.toString() : "");
    }

    private boolean isOrdered() {
        return source.relation().isOrdered() || !multiplying().isEmpty();
    }

    /** Whether a query has any row. */
    public boolean finds(Sql query) {
        return idiom.facts.first(query.plus(" LIMIT 1")) != null;
    }
}
