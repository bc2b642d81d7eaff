package io.keyhit.cli.random;

import static java.util.stream.Collectors.joining;

import io.keyhit.cli.random.Table.Order;
import io.keyhit.cli.support.DatabaseKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Puts the tables of one job into a database. Each has a further column, {@code n}, that numbers its rows. */
final class Schema {
    static final String CONNECTION = "db";

    private final Dice dice;
    private final DatabaseKind kind;
    private final List<String> statements = new ArrayList<>();

    Schema(Dice dice, DatabaseKind kind) {
        this.dice = dice;
        this.kind = kind;
        if (kind == DatabaseKind.POSTGRESQL) {
            statements.add(ColumnType.CREATE_BLIND_COLLATION);
        }
    }

    String script() {
        return statements.stream().map(statement -> statement + ";\n").collect(joining());
    }

    Table source(Map<String, Domain> columns, List<Row> rows, Order order) {
        Map<String, Object> keys = new TreeMap<>();
        List<Row> stored = store("arrivals", columns, rows, false, keys);
        String select = select("arrivals", columns.keySet());
        if (order == Order.OWN) {
            String key = keys.containsKey("types") ? "n" : dice.oneOf("id", "id", "id", "1", "t.id", "n");
            keys.put("query", select + " ORDER BY " + key + ending());
        } else {
            statements.add("CREATE VIEW arrivals_v AS " + select);
            keys.put("table", "arrivals_v");
        }
        return new Table(keys, stored, order);
    }

    Table reference(String name, Map<String, Domain> columns, List<Row> rows) {
        Map<String, Object> keys = new TreeMap<>();
        int form = dice.between(1, 12);
        List<Row> stored = store(name, columns, rows, form <= 2, keys);
        String select = select(name, columns.keySet());
        if (form <= 7) {
            keys.put("table", name);
            if (dice.chance(25)) {
                keys.put("where", "shown = 1 OR shown IS NULL");
                statements.add("UPDATE " + name + " SET shown = 0 WHERE n = 1");
                return new Table(keys, stored.subList(1, stored.size()), Order.NONE);
            }
        } else if (form <= 9) {
            keys.put("query", select + ending());
        } else if (form <= 11) {
            List<String> orderBy = dice.shuffled(columns.keySet()).stream()
                    .limit(dice.between(1, 2))
                    .map(column -> column + dice.oneOf("", " DESC"))
                    .toList();
            keys.put("query", select + " ORDER BY " + String.join(", ", orderBy) + ending());
            return new Table(keys, stored, Order.NONE, orderBy);
        } else {
            keys.put("query", select + " ORDER BY " + dice.oneOf("n", "-n DESC") + ending());
            return new Table(keys, stored, Order.OWN);
        }
        return new Table(keys, stored, Order.NONE);
    }

    private static String select(String table, Collection<String> columns) {
        return "SELECT " + String.join(", ", columns) + " FROM " + table + " t";
    }

    private String ending() {
        return dice.oneOf("", "", ";", " --");
    }

    /** Creates and fills a table, adds what a job must say about it to the keys, and returns its rows as stored. */
    private List<Row> store(
            String table, Map<String, Domain> columns, List<Row> rows, boolean inCapitals, Map<String, Object> keys) {
        Map<String, ColumnType> types = new LinkedHashMap<>();
        Map<String, String> declared = new LinkedHashMap<>();
        List<String> definitions = new ArrayList<>();
        columns.forEach((column, domain) -> {
            List<String> values = rows.stream()
                    .map(row -> row.get(column))
                    .filter(Objects::nonNull)
                    .toList();
            ColumnType type = ColumnType.choose(dice, kind, domain, values);
            types.put(column, type);
            definitions.add(quoted(column, inCapitals) + " " + type.sql());
            if (type.needsDeclaring()) {
                declared.put(column, domain.type);
            }
        });
        List<Row> stored = rows.stream().map(row -> spelled(row, types)).toList();
        statements.add("CREATE TABLE " + table + " (n INTEGER, " + String.join(", ", definitions) + ", shown INTEGER)");
        statements.add(insert(table, columns, types, rows));
        if (dice.chance(50)) {
            String column = quoted(dice.oneOf("word", "code", "x"), inCapitals);
            statements.add("CREATE INDEX " + table + "_key ON " + table + " (" + column + ")");
        }
        keys.put("connection", CONNECTION);
        if (!declared.isEmpty()) {
            keys.put("types", declared);
        }
        return stored;
    }

    private static String quoted(String column, boolean inCapitals) {
        return '"' + (inCapitals ? column.toUpperCase(Locale.ROOT) : column) + '"';
    }

    private static Row spelled(Row row, Map<String, ColumnType> types) {
        Map<String, String> values = new LinkedHashMap<>();
        types.forEach((column, type) -> values.put(
                column, row.get(column) == null ? null : type.spelling().apply(row.get(column))));
        return new Row(values);
    }

    /** Inserts the rows out of order, so that no result can lean on where the database keeps them. */
    private String insert(String table, Map<String, Domain> columns, Map<String, ColumnType> types, List<Row> rows) {
        List<String> tuples = new ArrayList<>();
        for (Row row : rows) {
            Row spelled = spelled(row, types);
            String values = columns.keySet().stream()
                    // Text goes in with its trailing blanks, which SQLite keeps even in a CHAR column.
                    .map(column -> (columns.get(column) == Domain.WORD ? row : spelled).get(column))
                    .map(value -> value == null ? "NULL" : "'" + value + "'")
                    .collect(joining(", "));
            tuples.add("(" + (tuples.size() + 1) + ", " + values + ", NULL)");
        }
        return "INSERT INTO " + table + " VALUES\n" + String.join(",\n", dice.shuffled(tuples));
    }
}
