package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.SqlValues;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.value.Conversion;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that PostgreSQL would round or cut as it reads them, in a column such as {@code numeric(4, 1)[]}, {@code interval day} or
 * {@code name}. Only the server knows their syntax, so it is asked to compare each with the same text read as a type without those limits.
 *
 * @param declared the column's type, in SQL
 * @param unlimited the type without its limits
 */
record PostgresCastCheck(Database database, String declared, String unlimited) implements ColumnCheck {
    /** A domain has the limits of the type that it is made from. */
    private static final String TYPES = """
            WITH RECURSIVE c (name, type, modifier) AS (
              SELECT attname, atttypid, atttypmod FROM pg_attribute WHERE attrelid = CAST(? AS regclass) AND attnum > 0
              UNION ALL SELECT name, typbasetype, typtypmod FROM c JOIN pg_type t ON t.oid = type AND typtype = 'd')
            SELECT name, format_type(type, modifier), format_type(type, -1), typname FROM c JOIN pg_type t ON t.oid = type
            WHERE typnamespace = CAST('pg_catalog' AS regnamespace)""";

    /** The types that are limited in themselves. */
    private static final Map<String, String> WIDER =
            Map.of("name", "text", "char", "text", "_name", "text[]", "_char", "text[]", "_date", "timestamp[]");

    /** The checks of those columns of a table that need one. */
    static Map<String, ColumnCheck> of(TableName.Found table, Session session) throws SQLException {
        List<String> candidates = table.columns().stream()
                .filter(column ->
                        column.kind() == SqlType.OTHER || column.typeName().equals("name"))
                .map(SqlColumn::name)
                .toList();
        Map<String, ColumnCheck> checks = new HashMap<>();
        if (!candidates.isEmpty()) {
            for (List<@Nullable String> row :
                    session.rows(new Sql(TYPES, List.of(table.name().sql())))) {
                String name = requireNonNull(row.get(0));
                String declared = requireNonNull(row.get(1));
                String unlimited = WIDER.getOrDefault(requireNonNull(row.get(3)), requireNonNull(row.get(2)));
                if (candidates.contains(name) && !declared.equals(unlimited)) {
                    checks.put(name, new PostgresCastCheck(session.database(), declared, unlimited));
                }
            }
        }
        return checks;
    }

    @Override
    public void check(Vector values, Selection rows, Conversion.Misfits misfits) {
        TextVector text = (TextVector) values;
        Selection present = text.notNull(rows);
        List<Object> spelled = IntStream.range(0, present.count())
                .<Object>mapToObj(i -> text.string(present.row(i)))
                .toList();
        Sql changed = Sql.value(SqlValues.array(spelled))
                .between(
                        "SELECT n FROM unnest(CAST(",
                        " AS text[])) WITH ORDINALITY u (v, n) WHERE CAST(CAST(v AS " + declared + ") AS " + unlimited
                                + ") <> CAST(v AS " + unlimited + ")");
        try (Readers.Lease lease = database.readers().lease(Readers.State.LATEST)) {
            for (List<@Nullable String> row : lease.session().rows(changed)) {
                misfits.add(
                        present.row(Integer.parseInt(requireNonNull(row.getFirst())) - 1),
                        () -> "would be rounded or cut: the column's type is " + declared + ".");
            }
        } catch (SQLException e) {
            // A value that is none of the type at all stops the load itself, which can name its row.
            if (database.blame(e) != KeyhitException.Owner.DATA) {
                throw database.failure(changed.text(), e);
            }
        }
    }
}
