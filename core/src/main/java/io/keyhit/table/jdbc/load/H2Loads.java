package io.keyhit.table.jdbc.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.TextVector;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** H2. */
final class H2Loads extends LoadDialect {

    private static final int NEEDS_ADMIN = 90040;
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|\\p{XDigit}{4}|\\+\\p{XDigit}{6})");

    private boolean warned;

    H2Loads() {
        super(Trait.SAVEPOINTS, Trait.WRITES_BESIDE_READERS);
    }

    /** The description of a result has the members of an ENUM, and the precision of a DECFLOAT. */
    @Override
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        Map<String, ColumnCheck> checks = new HashMap<>();
        try (PreparedStatement statement =
                session.inquire(Sql.of("SELECT * FROM " + table.name().sql()))) {
            ResultSetMetaData columns = statement.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                String type = columns.getColumnTypeName(i);
                if (type.startsWith("ENUM")) {
                    checks.put(columns.getColumnLabel(i), ColumnCheck.ofEach(Checks.oneOf(members(type))));
                } else if (type.equals("DECFLOAT")) {
                    checks.put(columns.getColumnLabel(i), ColumnCheck.ofEach(Checks.digits(columns.getPrecision(i))));
                }
            }
        }
        return checks;
    }

    /** H2 spells each character beyond ASCII as a backslash and its number, in a member that starts with {@code U&}. */
    private static List<String> members(String declaration) {
        List<String> members = Checks.members(declaration);
        return !declaration.contains("U&'")
                ? members
                : members.stream()
                        .map(member -> ESCAPE.matcher(member)
                                .replaceAll(escape -> java.util.regex.Matcher.quoteReplacement(
                                        escape.group(1).equals("\\")
                                                ? "\\"
                                                : Character.toString(Integer.parseInt(escape.group(1), 16)))))
                        .toList();
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        if (column.typeName().startsWith("interval")) {
            String fields =
                    column.typeName().substring("interval".length()).strip().toUpperCase(Locale.ROOT);
            // H2 drops the fields that a column lacks.
            return (values, row) -> ((TextVector) values).string(row).matches("(?is)[^']*|.*' *" + fields + " *")
                    ? null
                    : "has other fields than the column, which has " + fields + ".";
        }
        return column.typeName().equals("binary") ? Checks.bytes(column.precision()) : null;
    }

    @Override
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {
        H2Sequences.advance(statements, table, written);
    }

    /** H2 writes a commit to its file later, and says nothing if the disk is full by then. Only an administrator can have it write now. */
    @Override
    void flush(Session session) throws SQLException {
        try (PreparedStatement statement = session.inquire(Sql.of("CHECKPOINT SYNC"))) {
            statement.execute();
        } catch (SQLException e) {
            if (e.getErrorCode() != NEEDS_ADMIN) {
                throw e;
            }
            Database database = session.database();
            if (!warned && database.dialect().file(database.endpoint()) != null) {
                warned = true;
                database.messages()
                        .warning(
                                "the user of " + database.endpoint()
                                        + " is no administrator and cannot have H2 write its file now, so a full disk would lose the rows unnoticed. Connect as an administrator.");
            }
        }
    }

    @Override
    Staging staging() {
        return Staging.WITHOUT_INDEX;
    }

    /** Only this form does not commit. CREATE INDEX would, so the index is that of a constraint. */
    @Override
    List<String> createStage(String stage, String query, Keys keys, String ordinal) {
        return List.of("CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS " + stage + " ("
                + keys.statements().list(keys.columns()) + ", " + ordinal + ", UNIQUE (" + keys.names() + ", " + ordinal
                + ")) ON COMMIT DROP TRANSACTIONAL AS " + query);
    }

    @Override
    String updateFrom(String stage, Keys keys) {
        String updated = keys.updated().stream().map(keys::name).collect(Collectors.joining(", "));
        String found = " FROM " + stage + " WHERE " + keys.joining(stage) + ")";
        return "UPDATE " + keys.table() + " SET (" + updated + ") = (SELECT " + updated + found
                + " WHERE EXISTS (SELECT 1" + found;
    }

    /** DROP TABLE would commit, so the table stays until then. */
    @Override
    String dropStage(String stage) {
        return "DELETE FROM " + stage;
    }

    /** Its {@code =} holds for times of day at different offsets that are the same in UTC. */
    @Override
    Equality equality(Statements statements, TargetTable table, SqlColumn column) {
        return column.jdbcType() == Types.TIME_WITH_TIMEZONE
                ? new Equality(
                        "%1$s = %2$s AND CAST(%1$s AS VARCHAR) = CAST(CAST(%3$s AS TIME(9) WITH TIME ZONE) AS VARCHAR)")
                : super.equality(statements, table, column);
    }

    @Override
    String textEquality(SqlColumn column) {
        return column.kind() == SqlType.CHAR
                ? "%1$s = %2$s AND STRINGTOUTF8(RTRIM(%1$s)) = STRINGTOUTF8(RTRIM(%3$s))"
                : "%1$s = %2$s AND STRINGTOUTF8(%1$s) = STRINGTOUTF8(%3$s)";
    }

    /** H2 reads bytes as JSON, and would put text in quotes as a JSON string. */
    @Override
    Object bound(SqlColumn column, Object value) {
        return value instanceof String text && column.typeName().equals("json") ? text.getBytes(UTF_8) : value;
    }

    @Override
    int places(SqlColumn column) {
        return column.typeName().startsWith("interval") ? column.scale() : super.places(column);
    }

    @Override
    String rename(String table, TableName name, Database database) {
        return "ALTER TABLE " + table + " RENAME TO " + name.sql();
    }

    @Override
    String textType(int bytes) {
        return "VARCHAR";
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : decimalType(values, 100_000);
    }
}
