package io.keyhit.cli.random;

import io.keyhit.cli.random.Term.KeyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes the {@code match} of one lookup, and sets the keys that say how it compares. */
final class MatchGenerator {
    private final Dice dice;
    private final Scope incoming;
    private final Map<String, Object> definition;
    private final boolean inDatabase;
    private final KeyRules rules;
    private final boolean nullBoundsAreOpen;

    /** A join gets loose rules of comparison seldom, because a database cannot keep them all. */
    MatchGenerator(Dice dice, Scope incoming, Lookup lookup, boolean isJoin) {
        this.dice = dice;
        this.incoming = incoming;
        definition = lookup.definition;
        inDatabase = !lookup.table.isFile();
        boolean ignoreCase = departs(isJoin ? 10 : 40, "ignore_case", "true");
        boolean trim = inDatabase ? departs(isJoin ? 10 : 30, "trim", "true") : !departs(30, "trim", "false");
        rules = new KeyRules(ignoreCase, trim, departs(30, "null_keys", "match"));
        nullBoundsAreOpen = dice.chance(70);
    }

    List<Term> terms() {
        List<Term> terms = new ArrayList<>();
        for (String key : List.of("word", "code")) {
            if (dice.chance(inDatabase ? 60 : 40)) {
                terms.add(equality(key));
            } else if (dice.chance(15)) {
                terms.add(eitherWay(comparison(incomingFor(key), "!=", key)));
            }
        }
        // One test for each axis, so that two inequalities never form a range by accident.
        for (String axis : Tables.AXES) {
            switch (dice.between(1, 10)) {
                case 1 -> terms.add(eitherWay(comparison(incomingFor(axis), dice.oneOf("<", "<=", ">", ">="), axis)));
                case 2 -> terms.addAll(incomingBounds(axis));
                case 3, 4, 5 -> terms.addAll(referenceBounds(axis));
                case 6 -> {
                    // Between two untyped columns, equal values in different spellings would differ.
                    if (inDatabase) {
                        terms.add(equality(axis));
                    }
                }
                default -> {}
            }
        }
        return terms.isEmpty() ? List.of(new Term("TRUE", List.of(), (in, ref) -> true)) : dice.shuffled(terms);
    }

    private Term equality(String key) {
        String column = incomingFor(key);
        Term term = comparison(column, "=", key);
        return column.equals(key) && dice.chance(50) ? new Term(key, term.incoming(), term.holds()) : eitherWay(term);
    }

    private List<Term> referenceBounds(String axis) {
        definition.put("null_bounds", nullBoundsAreOpen ? "open" : "never");
        String point = incomingFor(axis);
        String from = axis + "_from";
        String to = axis + "_to";
        if (dice.chance(30)) {
            return List.of(new Term(
                    "in." + point + " BETWEEN ref." + from + " AND ref." + to,
                    List.of(point),
                    bound(point, ">=", from).holds().and(bound(point, "<=", to).holds())));
        }
        return List.of(
                eitherWay(bound(point, dice.oneOf(">", ">="), from)),
                eitherWay(bound(point, dice.oneOf("<", "<="), to)));
    }

    private List<Term> incomingBounds(String axis) {
        String from = axis + "_from";
        String to = axis + "_to";
        if (dice.chance(30)) {
            return List.of(new Term(
                    "ref." + axis + " BETWEEN in." + from + " AND in." + to,
                    List.of(from, to),
                    comparison(from, "<=", axis)
                            .holds()
                            .and(comparison(to, ">=", axis).holds())));
        }
        return List.of(
                eitherWay(comparison(from, dice.oneOf("<", "<="), axis)),
                eitherWay(comparison(to, dice.oneOf(">", ">="), axis)));
    }

    private Term bound(String point, String operator, String bound) {
        Term term = comparison(point, operator, bound);
        return nullBoundsAreOpen ? term.openWhereNull(bound) : term;
    }

    private Term comparison(String column, String operator, String referenceColumn) {
        return Term.comparison(column, operator, referenceColumn, incoming.domainOf(column), rules);
    }

    private Term eitherWay(Term comparison) {
        return dice.chance(50) ? comparison.mirrored() : comparison;
    }

    /** Picks the source's column of this name, or one that an earlier lookup returned from its own. */
    private String incomingFor(String column) {
        return dice.oneOf(incoming.names().stream()
                .filter(name -> name.matches(column + "(_\\d+)?"))
                .toList());
    }

    /** Sometimes gives a key a value other than its default, and returns whether it did. */
    private boolean departs(int percent, String key, String value) {
        boolean departs = dice.chance(percent);
        if (departs) {
            definition.put(key, value);
        }
        return departs;
    }
}
