package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;

/**
 * Which rows of a reference an incoming row finds.
 *
 * @param filters conditions on the reference alone
 * @param preconditions conditions on the incoming row alone
 * @param paired conditions on both
 */
public record Match(
        Side reference,
        List<Sql> filters,
        List<Key> keys,
        boolean nullsEqual,
        List<Sql> preconditions,
        List<Sql> paired) {

    /** Two values that must be equal. */
    public record Key(Value referenced, Value incoming) {}

    /** A column of the reference in the order of matches. */
    public record Ordering(int position, boolean descending, boolean nullsFirst) {}

    /** One that has no terms yet. */
    public Match(Side reference, boolean nullsEqual) {
        this(reference, new ArrayList<>(), new ArrayList<>(), nullsEqual, new ArrayList<>(), new ArrayList<>());
    }

    public Match copy() {
        return new Match(
                reference,
                new ArrayList<>(filters),
                new ArrayList<>(keys),
                nullsEqual,
                new ArrayList<>(preconditions),
                new ArrayList<>(paired));
    }

    List<Sql> referenceKeys(Idiom idiom) {
        return keys.stream()
                .flatMap(key -> idiom.forms(key.referenced(), key, nullsEqual).stream())
                .toList();
    }

    List<Sql> incomingKeys(Idiom idiom) {
        return keys.stream()
                .flatMap(key -> idiom.forms(key.incoming(), key, nullsEqual).stream())
                .toList();
    }

    /** The items of an ORDER BY. A column that the database cannot order is left out if those before it leave no ties. */
    List<Sql> order(List<Ordering> columns, Idiom idiom) {
        List<Sql> items = new ArrayList<>();
        List<Sql> deciding = new ArrayList<>(referenceKeys(idiom));
        for (Ordering column : columns) {
            Sql exact;
            try {
                exact = idiom.exact(new Value.Stored(reference, column.position()), true);
            } catch (Obstacle obstacle) {
                Sql sizes = select(
                        List.of(Clauses.over("COUNT(*)", deciding, List.of()).plus(" AS n")), List.of());
                idiom.facts.requireNone(
                        sizes.between("SELECT 1 FROM (", ") w WHERE n > 1"),
                        obstacle.reason() + ", and the order of matches depends on it");
                break;
            }
            items.add(idiom.ordering(exact, column.descending(), column.nullsFirst()));
            deciding.add(exact);
        }
        return items;
    }

    /** A query of the reference's rows that meet some conditions and that an incoming row could find by its key. */
    public Sql matchable(List<Sql> conditions, Idiom idiom) {
        List<Sql> all = new ArrayList<>(conditions);
        for (Key key : nullsEqual ? List.<Key>of() : keys) {
            all.add(idiom.exact(key.referenced(), false).plus(" IS NOT NULL"));
        }
        return select(List.of(Sql.of("1")), all);
    }

    /** A query of the reference's rows that meet the filters and some further conditions. */
    private Sql select(List<Sql> items, List<Sql> further) {
        List<Sql> conditions = new ArrayList<>(filters);
        conditions.addAll(further);
        return Clauses.select(items, from(), conditions);
    }

    /** The reference in a FROM clause, with the columns that have been asked for so far. */
    Sql from() {
        return reference.rows(List.of(), false).between("(", ") t");
    }
}
