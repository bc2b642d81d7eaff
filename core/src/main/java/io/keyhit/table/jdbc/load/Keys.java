package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How rows find theirs in a table. As in a lookup, text is compared exactly and NULL equals nothing. */
final class Keys {
    /** In place of the keys, where the further condition alone finds the row. */
    private static final String ANY_ROW = "1 = 1";

    private final Statements statements;
    private final String table;
    private final List<SqlColumn> columns;
    private final List<Integer> positions;
    private final Map<Integer, Equality> equalities = new HashMap<>();

    /** Nothing, or AND and a further condition on the table's row. */
    private final String alsoMeeting;

    Keys(LoadPlan plan, Statements statements, List<SqlColumn> columns) {
        this.statements = statements;
        this.table = plan.table().sql();
        this.columns = columns;
        this.positions = plan.keys();
        this.alsoMeeting = plan.where().isEmpty() ? "" : " AND (" + plan.where().text() + ")";
        for (int key : positions) {
            equalities.put(key, statements.dialect().equality(statements, plan.table(), columns.get(key)));
        }
    }

    Statements statements() {
        return statements;
    }

    String table() {
        return table;
    }

    /** All that are written. */
    List<SqlColumn> columns() {
        return columns;
    }

    /** Those of the keys among the columns. */
    List<Integer> positions() {
        return positions;
    }

    /** The keys' quoted names, with commas between. */
    String names() {
        return positions.stream().map(this::name).collect(Collectors.joining(", "));
    }

    /** Whether keys that {@link #of} tells apart may be one to the database, as the times 9:30 and 09:30:00 are. */
    boolean haveOtherSpellings() {
        return positions.stream().anyMatch(key -> columns.get(key).kind() == SqlType.OTHER);
    }

    /** The positions of the columns that an update sets. With only keys to write, it sets one to what it is. */
    List<Integer> updated() {
        List<Integer> others = IntStream.range(0, columns.size())
                .filter(i -> !positions.contains(i))
                .boxed()
                .toList();
        return others.isEmpty() ? List.of(0) : others;
    }

    String name(int position) {
        return statements.database().quote(columns.get(position).name());
    }

    /** The statement that updates, or deletes, what one row finds. */
    RowStatement change(boolean deletes) {
        return deletes
                ? onFound("DELETE FROM " + table, List.of())
                : onFound(
                        updated().stream()
                                .map(i -> name(i) + " = ?")
                                .collect(Collectors.joining(", ", "UPDATE " + table + " SET ", "")),
                        updated());
    }

    /** The query that counts what one row finds. */
    RowStatement count() {
        return onFound("SELECT COUNT(*) FROM " + table, List.of());
    }

    private RowStatement onFound(String start, List<Integer> boundInStart) {
        List<Integer> bound = new ArrayList<>(boundInStart);
        StringJoiner condition = new StringJoiner(" AND ").setEmptyValue(ANY_ROW);
        for (int key : positions) {
            String format = equality(key).toValue();
            condition.add(
                    format.formatted(name(key), statements.database().dialect().marker(columns.get(key)), "?"));
            bound.addAll(Collections.nCopies(
                    StringUtils.countMatches(format, "%2$s") + StringUtils.countMatches(format, "%3$s"), key));
        }
        return new RowStatement(statements, start + " WHERE " + condition + alsoMeeting, columns, bound);
    }

    /** The condition that a row of the table has the key of one of a stage. */
    String joining(String stage) {
        return positions.stream()
                .map(key -> equality(key)
                        .toStage()
                        .formatted(table + "." + name(key), stage + "." + name(key), stage + "." + name(key)))
                .collect(Collectors.joining(" AND ", "", alsoMeeting));
    }

    private Equality equality(int key) {
        return requireNonNull(equalities.get(key));
    }

    /** Removes what was made to find rows. */
    void cleanUp() {
        equalities.values().stream()
                .flatMap(equality -> equality.cleanUp().stream())
                .map(Sql::of)
                .forEach(statements::execute);
    }

    /** An object that is equal for rows with the same key, or null if a part of the key is NULL. */
    @Nullable
    Object of(Rows.Row row) {
        List<Object> key = new ArrayList<>(positions.size());
        for (int position : positions) {
            SqlColumn column = columns.get(position);
            Object value = row.value(position, column);
            if (value == null) {
                return null;
            }
            key.add(
                    switch (value) {
                        case BigDecimal number -> number.stripTrailingZeros();
                        case byte[] bytes -> ByteBuffer.wrap(bytes);
                        case String text
                        when column.kind() == SqlType.UUID ->
                            text.toLowerCase(Locale.ROOT).replaceAll("[-{}]", "");
                        default -> value;
                    });
        }
        return key;
    }

    String describe(Rows.Row row) {
        return positions.stream()
                .map(key -> columns.get(key).name() + " = " + row.column(key).describe(row.index()))
                .collect(Collectors.joining(", "));
    }
}
