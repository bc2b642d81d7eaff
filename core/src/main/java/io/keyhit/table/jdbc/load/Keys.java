package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How rows find theirs in a table. As in a lookup, text is compared exactly and NULL equals nothing.
 *
 * @param alsoMeeting nothing, or AND and a further condition on the table's row
 */
record Keys(Statements statements, String table, List<SqlColumn> columns, List<Integer> positions, String alsoMeeting) {
    /** In place of the keys, where the further condition alone finds the row. */
    private static final String ANY_ROW = "1 = 1";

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
        List<Integer> bound = new ArrayList<>(deletes ? List.of() : updated());
        StringJoiner sql = new StringJoiner(
                " AND ",
                deletes
                        ? "DELETE FROM " + table + " WHERE "
                        : bound.stream()
                                .map(i -> name(i) + " = ?")
                                .collect(Collectors.joining(", ", "UPDATE " + table + " SET ", " WHERE ")),
                "");
        if (positions.isEmpty()) {
            sql.add(ANY_ROW);
        }
        for (int key : positions) {
            String equality = statements.dialect().equality(columns.get(key));
            sql.add(equality.formatted(
                    name(key), statements.database().dialect().marker(columns.get(key))));
            bound.addAll(Collections.nCopies(StringUtils.countMatches(equality, "%2$s"), key));
        }
        return new RowStatement(statements, sql + alsoMeeting, columns, bound);
    }

    /** The condition that a row of the table has the key of one of another table with the same columns. */
    String joining(String other) {
        return positions.stream()
                .map(key -> statements
                        .dialect()
                        .equality(columns.get(key))
                        .formatted(table + "." + name(key), other + "." + name(key)))
                .collect(Collectors.joining(" AND ", "", alsoMeeting));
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
                    value instanceof BigDecimal number
                            ? number.stripTrailingZeros()
                            : value instanceof byte[] bytes
                                    ? ByteBuffer.wrap(bytes)
                                    : column.kind() == SqlType.UUID
                                            ? value.toString()
                                                    .toLowerCase(Locale.ROOT)
                                                    .replaceAll("[-{}]", "")
                                            : value);
        }
        return key;
    }

    String describe(Rows.Row row) {
        return positions.stream()
                .map(key -> columns.get(key).name() + " = " + row.column(key).describe(row.index()))
                .collect(Collectors.joining(", "));
    }
}
