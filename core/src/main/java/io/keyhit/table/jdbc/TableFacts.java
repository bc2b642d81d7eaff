package io.keyhit.table.jdbc;

import io.keyhit.data.Names;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a database's catalog says of a table. Whatever it does not say is empty.
 *
 * @param indexes the columns of each, the primary key among them
 * @param generated the columns that the database fills itself
 * @param defaulted those that have a default
 * @param identifying those that the database numbers, or that are in the primary key or have a unique index of their own
 */
public record TableFacts(
        List<String> primaryKey,
        List<List<String>> indexes,
        Set<String> generated,
        Set<String> defaulted,
        Set<String> identifying) {
    static final TableFacts NONE = new TableFacts(List.of(), List.of(), Set.of(), Set.of(), Set.of());

    public static TableFacts of(TableName table, Session session) throws SQLException {
        DatabaseMetaData catalog = session.connection().getMetaData();
        TableName.Scope scope = table.scope(session);
        Map<Integer, String> primaryKey = new TreeMap<>();
        try (ResultSet key = catalog.getPrimaryKeys(scope.catalog(), scope.schema(), table.own())) {
            while (key.next()) {
                primaryKey.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
            }
        }
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        Set<String> uniqueIndexes = new HashSet<>();
        try (ResultSet index = catalog.getIndexInfo(scope.catalog(), scope.schema(), table.own(), false, true)) {
            while (index.next()) {
                if (index.getString("INDEX_NAME") != null && index.getString("FILTER_CONDITION") == null) {
                    indexes.computeIfAbsent(index.getString("INDEX_NAME"), name -> new ArrayList<>())
                            .add(Identifiers.unquote(String.valueOf(index.getString("COLUMN_NAME"))));
                    if (!index.getBoolean("NON_UNIQUE")) {
                        uniqueIndexes.add(index.getString("INDEX_NAME"));
                    }
                }
            }
        }
        Set<String> identifying = new HashSet<>(primaryKey.values());
        indexes.forEach((name, columns) -> {
            if (uniqueIndexes.contains(name) && columns.size() == 1) {
                identifying.addAll(columns);
            }
        });
        // SQLite has no index for a primary key that is the row's own number.
        indexes.put("", List.copyOf(primaryKey.values()));
        indexes.values().removeIf(List::isEmpty);
        Set<String> generated = new HashSet<>();
        Set<String> defaulted = new HashSet<>();
        try (ResultSet column = catalog.getColumns(scope.catalog(), scope.schema(), table.own(), "%")) {
            while (column.next()) {
                if (table.own().equalsIgnoreCase(column.getString("TABLE_NAME"))) {
                    String name = column.getString("COLUMN_NAME");
                    if (!"NULL".equalsIgnoreCase(Objects.toString(column.getString("COLUMN_DEF"), "NULL"))) {
                        defaulted.add(name);
                    }
                    boolean numbered = "YES".equals(column.getString("IS_AUTOINCREMENT"));
                    if (numbered) {
                        identifying.add(name);
                    }
                    if (numbered || "YES".equals(column.getString("IS_GENERATEDCOLUMN"))) {
                        generated.add(name);
                    }
                }
            }
        }
        return new TableFacts(
                List.copyOf(primaryKey.values()), List.copyOf(indexes.values()), generated, defaulted, identifying);
    }

    /** Whether the table must give a copy of a row its own value in a column. */
    public boolean fills(String column) {
        return generated.contains(column) || primaryKey.equals(List.of(column));
    }

    /** Whether an insert that leaves a column out gets its value from the database. */
    public boolean supplies(String column) {
        return fills(column) || defaulted.contains(column);
    }

    /** Whether an index starts with one of some columns. */
    public boolean hasIndexOn(Collection<String> columns) {
        return indexes.stream()
                .anyMatch(index -> columns.stream().anyMatch(column -> Names.same(column, index.get(0))));
    }
}
