package io.keyhit.table.jdbc.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.SqlValues;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by the value of a key that SQLite stores as text in any spelling, such as a time. The spellings that Keyhit would not have
 * written are read once, as a lookup reads them, and listed in a temporary table beside Keyhit's own.
 */
final class SqliteSpellings {
    private static final int ROWS_AT_ONCE = 1024;
    private static final String DAY = "dddd-dd-dd";

    private final Statements statements;
    private final TargetTable table;
    private final SqlColumn column;
    private final String name;

    /** A date's column may hold times of day, which equal no date. */
    private final Type type;

    private final Conversion conversion;

    SqliteSpellings(Statements statements, TargetTable table, SqlColumn column) {
        this.statements = statements;
        this.table = table;
        this.column = column;
        this.name = statements.unusedName();
        this.type =
                column.kind() == SqlType.DATE ? Type.TIMESTAMP : column.kind().type();
        this.conversion = new Conversions(statements.database().endpoint().timeZone()).fromText(List.of(), type, null);
    }

    Equality equality() {
        String stored = statements.database().quote(column.name());
        String others =
                " FROM " + table.sql() + " WHERE " + stored + " IS NOT NULL AND NOT (" + isOwnSpelling(stored) + ")";
        if (statements.number(Sql.of("SELECT EXISTS (SELECT 1" + others + ")")) == 0) {
            return new Equality(Equality.PLAIN);
        }
        statements.execute(Sql.of("CREATE TEMPORARY TABLE " + name + " (stored PRIMARY KEY, own) WITHOUT ROWID"));
        statements.use(Sql.of("SELECT " + stored + others), this::listAll);
        statements.execute(Sql.of("CREATE INDEX " + name + "_own ON " + name + " (own)"));
        return new Equality(
                "%1$s IN (SELECT %2$s UNION ALL SELECT stored FROM " + name + " WHERE own = %2$s)",
                "%2$s = COALESCE((SELECT own FROM " + name + " WHERE stored = +%1$s), %1$s)",
                List.of("DROP TABLE " + name));
    }

    /** A condition that only values meet which are spelled as Keyhit binds them. */
    private String isOwnSpelling(String stored) {
        return switch (column.kind()) {
            case DATE -> like(stored, DAY);
            case TIMESTAMP -> like(stored, DAY + " dd:dd:dd");
            case INSTANT -> like(stored, DAY + " dd:dd:ddZ");
            case BOOLEAN -> stored + " IN (0, 1)";
            default -> "typeof(" + stored + ") <> 'text'";
        };
    }

    private static String like(String stored, String digits) {
        return stored + " GLOB '" + digits.replace("d", "[0-9]") + "'";
    }

    private long listAll(PreparedStatement query) throws SQLException {
        long count = 0;
        try (ResultSet result = query.executeQuery()) {
            List<Object> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getObject(1));
                if (++count % ROWS_AT_ONCE == 0) {
                    list(values);
                    values.clear();
                }
            }
            list(values);
        }
        return count;
    }

    private void list(List<Object> stored) {
        TextBuilder text = new TextBuilder(stored.size());
        for (int row = 0; row < stored.size(); row++) {
            text.set(
                    row,
                    stored.get(row) instanceof byte[] bytes
                            ? new String(bytes, UTF_8)
                            : stored.get(row).toString());
        }
        TextVector spelled = text.build();
        Vector values = conversion.apply(
                spelled, Selection.all(stored.size()), (row, problem) -> requireNoKey(spelled.string(row), problem));
        statements.use(Sql.of("INSERT OR IGNORE INTO " + name + " VALUES (?, ?)"), insert -> {
            for (int row = 0; row < stored.size(); row++) {
                Object own = values.isNull(row) ? null : own(SqlValues.of(values, row, type));
                if (own != null) {
                    insert.setObject(1, stored.get(row));
                    statements.database().dialect().bind(insert, 2, own);
                    insert.addBatch();
                }
            }
            return insert.executeBatch();
        });
    }

    private @Nullable Object own(Object value) {
        if (column.kind() == SqlType.DATE && value instanceof LocalDateTime time) {
            return time.toLocalTime().equals(LocalTime.MIDNIGHT) || SqlValues.infinity(time) != null
                    ? time.toLocalDate()
                    : null;
        }
        return value;
    }

    /** A time or a boolean that has digits and cannot be read may be any row's key. Other text is none. */
    private void requireNoKey(String value, Supplier<String> problem) {
        if (!type.isNumber() && value.chars().anyMatch(Character::isDigit)) {
            throw KeyhitException.data("cannot find rows of " + table + " by column " + column.name()
                    + ", which holds a value that may be one of the keys: " + problem.get()
                    + "\n    Store it as Keyhit would, such as " + (type.isTime() ? "2024-01-31 09:30:00" : "1 or 0")
                    + ".");
        }
    }
}
