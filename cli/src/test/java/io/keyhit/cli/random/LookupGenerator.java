package io.keyhit.cli.random;

import io.keyhit.cli.random.Term.KeyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes the lookups of one job. */
final class LookupGenerator {
    private static final Map<String, String> DEFAULTS =
            Map.of("label", "none", "amount", "0.00", "word", "a", "code", "01");
    private static final int MOST_COPIES_OF_A_ROW = 400;

    private final Dice dice;
    private final Tables tables;
    private final List<Lookup> lookups = new ArrayList<>();
    private final List<Lookup> unconnected = new ArrayList<>();
    private int copiesOfARow = 1;

    LookupGenerator(Dice dice, Tables tables) {
        this.dice = dice;
        this.tables = tables;
    }

    List<Lookup> all() {
        return lookups;
    }

    /** Makes a lookup for a step, and adds its columns to the scope. */
    Lookup connected(Scope scope) {
        return connected(scope, matching(scope, false));
    }

    /** Does as {@link #connected}, with a reference in the database and no policy that rules out a join there. */
    Lookup join(Scope scope) {
        Lookup lookup = connected(scope, matching(scope, true));
        lookup.definition.values().removeAll(List.of("reject", "fail"));
        return lookup;
    }

    private Lookup connected(Scope scope, Lookup lookup) {
        String suffix = "_" + lookups.size();
        if (dice.chance(20)) {
            lookup.conditionBeforeProbe.add(amountAbove("in", Tables.DECLARED_NUMBER));
        }
        if (dice.chance(15)) {
            lookup.conditionAfterProbe.add(Term.comparison(
                    Tables.DECLARED_NUMBER, dice.oneOf("<=", ">", "!="), "amount", Domain.AMOUNT, KeyRules.EXACT));
        }
        int copies = copiesOfARow * lookup.table.rows().size();
        if (copies <= MOST_COPIES_OF_A_ROW && dice.chance(30)) {
            copiesOfARow = copies;
            lookup.definition.put("on_multiple", "all");
        }
        lookup.returned.put("label", "label" + suffix);
        Stream.of("amount", "word", "code", "x", "y")
                .filter(column -> dice.chance(50))
                .forEach(column -> lookup.returned.put(column, column + suffix));
        lookup.returned.forEach(
                (column, name) -> scope.put(name, tables.referenceColumns().get(column)));
        if (dice.chance(40)) {
            lookup.definition.put("found", "found" + suffix);
            scope.put("found" + suffix, Domain.FLAG);
        }
        return finished(lookup);
    }

    /** Returns a lookup for a {@code :LKP} call, which may be one that other calls use. */
    Lookup unconnected() {
        if (unconnected.size() == 2 || (!unconnected.isEmpty() && dice.chance(50))) {
            return dice.oneOf(unconnected);
        }
        Lookup lookup = matching(new Scope(tables.sourceColumns()), false);
        dice.shuffled(tables.referenceColumns().keySet()).forEach(column -> lookup.returned.put(column, column));
        unconnected.add(lookup);
        return finished(lookup);
    }

    private Lookup matching(Scope incoming, boolean isJoin) {
        int size = dice.chance(20) ? dice.between(100, 400) : dice.between(4, 20);
        String name = "lkp" + (lookups.size() + 1);
        boolean inDatabase = isJoin || (tables.hasDatabase() && dice.chance(85));
        var lookup =
                new Lookup(name, inDatabase ? tables.databaseReference(name, size) : tables.fileReference(name, size));
        lookups.add(lookup);
        lookup.match.addAll(new MatchGenerator(dice, incoming, lookup, isJoin).terms());
        lookup.definition.put("match", lookup.match.stream().map(Term::text).toList());
        if (dice.chance(20)) {
            lookup.conditionAfterProbe.add(amountAbove("ref", "amount"));
        }
        if (dice.chance(50)) {
            order(lookup);
        }
        policy(lookup, "on_miss", "continue", "continue", "drop", "reject", "reject");
        policy(lookup, "on_multiple", "first", "first", "last", "last", "last", "reject");
        return lookup;
    }

    private Term amountAbove(String side, String column) {
        String limit = String.valueOf(dice.between(0, 1));
        return new Term(
                side + "." + column + " >= " + limit,
                List.of(),
                (in, ref) -> Domain.AMOUNT.holds((side.equals("in") ? in : ref).get(column), ">=", limit));
    }

    private void order(Lookup lookup) {
        boolean nullIsLow = dice.chance(40);
        List<String> columns = dice.shuffled(List.of("amount", "code", "x", "x_from", "y", "y_to"));
        for (String column : columns.subList(0, dice.between(1, 2))) {
            lookup.ordering =
                    lookup.ordering.then(column, tables.referenceColumns().get(column), dice.chance(50), nullIsLow);
        }
        lookup.definition.put("order_by", lookup.ordering.keys());
        if (nullIsLow) {
            lookup.definition.put("null_order", "low");
        }
    }

    /** Gives {@code fail} seldom, because a failed run shows little else. */
    private void policy(Lookup lookup, String key, String... commonActions) {
        if (dice.chance(65)) {
            lookup.definition.put(key, dice.chance(4) ? "fail" : dice.oneOf(commonActions));
        }
    }

    private Lookup finished(Lookup lookup) {
        List<String> condition = Stream.concat(
                        lookup.conditionBeforeProbe.stream(), lookup.conditionAfterProbe.stream())
                .map(Term::text)
                .toList();
        if (!condition.isEmpty()) {
            lookup.definition.put("condition", String.join(" AND ", dice.shuffled(condition)));
            policy(lookup, "on_unmet", "continue", "drop", "reject");
        }
        List<String> returned = new ArrayList<>();
        lookup.returned.forEach((column, name) -> {
            returned.add(column.equals(name) ? column : column + " AS " + name);
            if (DEFAULTS.containsKey(column) && dice.chance(30)) {
                lookup.defaults.put(name, DEFAULTS.get(column));
            }
        });
        lookup.definition.put("return", returned);
        if (!lookup.defaults.isEmpty()) {
            lookup.definition.put("default", lookup.defaults);
        }
        if (lookup.table.order() == Table.Order.NONE) {
            breakTiesByValue(lookup);
        }
        return lookup;
    }

    /** Gives the matches in a table without an order of its own one that no database can change. */
    private void breakTiesByValue(Lookup lookup) {
        List<String> keys = new ArrayList<>(lookup.table.orderBy());
        lookup.match.forEach(term -> keys.addAll(term.referenceColumns()));
        keys.addAll(lookup.returned.keySet());
        for (String key : keys) {
            String column = key.replace(" DESC", "");
            lookup.ordering = lookup.ordering.then(
                    column,
                    tables.referenceColumns().get(column),
                    key.endsWith(" DESC"),
                    lookup.definition.containsKey("null_order"));
        }
    }
}
