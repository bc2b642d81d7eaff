package io.keyhit.migrate.draft;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.SqlColumns;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that an export tells of. Those of one name are one table, whatever their databases. */
public final class Catalog {
    private record Column(String table, String name, Form form, boolean isDefined) {}

    private record Table(String name, Map<String, Column> columns) {}

    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final Set<Column> disputed = new HashSet<>();

    /** Adds the fields of a source's or a target's definition. Of two texts, the longer is kept. */
    public void define(String table, Element definition) {
        for (Element field : definition.all(definition.tag() + "FIELD")) {
            Column column = new Column(
                    Names.key(table), field.name(), Form.ofField(field, definition.get("DATABASETYPE")), true);
            Column known = columnsOf(table).get(Names.key(field.name()));
            if (known != null && known.isDefined() && !known.form().equals(column.form())) {
                disputed.add(known);
                disputed.add(column);
            }
            columnsOf(table)
                    .merge(
                            Names.key(field.name()),
                            column,
                            (old, added) -> !old.isDefined() || isLonger(added.form(), old.form()) ? added : old);
        }
    }

    private static boolean isLonger(Form one, Form other) {
        return one.kind() == Kind.TEXT && other.kind() == Kind.TEXT && one.bound() > other.bound();
    }

    /** Adds a column that only a lookup's port or some SQL tells of. */
    public void suppose(String table, String column, Form form) {
        columnsOf(table).putIfAbsent(Names.key(column), new Column(Names.key(table), column, form, false));
    }

    /** Adds the columns that some SQL names in tables that have no definition. They take the type of a namesake. */
    public void suppose(String sql) {
        SqlColumns.of(sql).forEach((table, columns) -> {
            if (columnsOf(table).values().stream().noneMatch(Column::isDefined)) {
                columns.forEach(column -> suppose(table, column, namesake(column)));
            }
        });
    }

    private Form namesake(String column) {
        return tables.values().stream()
                .flatMap(table -> Stream.ofNullable(table.columns().get(Names.key(column))))
                .map(Column::form)
                .findFirst()
                .orElse(new Form(Kind.TEXT, 0, Value.UNBOUNDED));
    }

    /** The form that all definitions give a column, or null. */
    public @Nullable Form formOf(String table, String column) {
        Table known = tables.get(Names.key(table));
        Column found = known == null ? null : known.columns().get(Names.key(column));
        return found == null || !found.isDefined() || disputed.contains(found) ? null : found.form();
    }

    private Map<String, Column> columnsOf(String table) {
        return tables.computeIfAbsent(Names.key(table), key -> new Table(table, new LinkedHashMap<>()))
                .columns();
    }

    public String sql() {
        StringBuilder sql = new StringBuilder(
                "-- Empty tables for trying the jobs on SQLite or PostgreSQL. They have no keys or constraints.\n");
        for (Table table : tables.values()) {
            if (!table.columns().isEmpty()) {
                sql.append(table.columns().values().stream()
                        .map(column -> "  " + SqlText.name(column.name()) + " "
                                + column.form().sql())
                        .collect(Collectors.joining(
                                ",\n", "\nCREATE TABLE " + SqlText.name(table.name()) + " (\n", "\n);\n")));
            }
        }
        return sql.toString();
    }
}
