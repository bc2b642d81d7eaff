package io.keyhit.cli.random;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The model of a lookup: a loop over every reference row for each incoming row. */
final class Lookup {
    final String name;
    final Table table;

    /** The keys that the job file gives this lookup. The model reads its policies from here. */
    final Map<String, Object> definition = new LinkedHashMap<>();

    final List<Term> match = new ArrayList<>();
    final List<Term> conditionBeforeProbe = new ArrayList<>();
    final List<Term> conditionAfterProbe = new ArrayList<>();
    /** The output name of each returned reference column. */
    final Map<String, String> returned = new LinkedHashMap<>();

    final Map<String, String> defaults = new LinkedHashMap<>();
    Ordering ordering = Ordering.NONE;

    int probes;
    int hits;
    int misses;
    int unmet;

    Lookup(String name, Table table) {
        this.name = name;
        this.table = table;
        definition.putAll(table.keys());
    }

    List<String> incomingNames() {
        return match.stream()
                .flatMap(term -> term.incoming().stream())
                .distinct()
                .toList();
    }

    /** Returns the added columns of each row that goes on, or throws a {@link Diversion}. */
    List<Row> probe(Row incoming) {
        if (!allHold(conditionBeforeProbe, incoming, Row.EMPTY)) {
            unmet++;
            return withoutMatch("unmet", "continue");
        }
        probes++;
        List<Row> matches = table.rows().stream()
                .filter(row -> allHold(match, incoming, row))
                .toList();
        if (matches.isEmpty()) {
            misses++;
            return withoutMatch("miss", "continue");
        }
        List<Row> met = matches.stream()
                .filter(row -> allHold(conditionAfterProbe, incoming, row))
                .toList();
        if (met.isEmpty()) {
            unmet++;
            return withoutMatch("unmet", setting("on_miss", "continue"));
        }
        hits++;
        return choose(ordering.sorted(met)).stream().map(this::returnedFrom).toList();
    }

    private static boolean allHold(List<Term> terms, Row incoming, Row referenceRow) {
        return terms.stream().allMatch(term -> term.holds().test(incoming, referenceRow));
    }

    private List<Row> choose(List<Row> matches) {
        String policy = setting("on_multiple", "first");
        if (matches.size() == 1 || policy.equals("all")) {
            return matches;
        }
        return switch (policy) {
            case "first" -> List.of(matches.get(0));
            case "last" -> List.of(matches.get(matches.size() - 1));
            default -> throw new Diversion(policy, name, "multiple");
        };
    }

    private List<Row> withoutMatch(String reason, String byDefault) {
        String action = setting("on_" + reason, byDefault);
        if (!action.equals("continue")) {
            throw new Diversion(action, name, reason);
        }
        return List.of(withFound(new Row(defaults), false));
    }

    private Row returnedFrom(Row referenceRow) {
        Map<String, String> values = new LinkedHashMap<>();
        returned.forEach((column, outputName) -> values.put(outputName, referenceRow.get(column)));
        return withFound(new Row(values), true);
    }

    private Row withFound(Row row, boolean found) {
        return definition.get("found") instanceof String column ? row.with(column, String.valueOf(found)) : row;
    }

    private String setting(String key, String byDefault) {
        return (String) definition.getOrDefault(key, byDefault);
    }
}
