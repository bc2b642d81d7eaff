package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.value.Conversion;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. MariaDB's driver sends a batch of inserts as one bulk command. */
final class MariaDbLoads extends LoadDialect {
    private static final int MOST_PLACES = 30;
    private static final int INDEXED_CHARACTERS = 64;
    private static final int FIRST_YEAR = 1901;
    private static final int LAST_YEAR = 2155;
    private static final Pattern FOUR_BYTES = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");

    MariaDbLoads() {
        super(Trait.SAVEPOINTS, Trait.WRITES_BESIDE_READERS, Trait.LARGE_COUNTS);
    }

    @Override
    @Nullable
    String obstacle(TableName table, Session session) throws SQLException {
        if (session.database().endpoint().url().matches("(?is).*[?&]useAffectedRows(=true|=1)?(&.*)?")) {
            return "with useAffectedRows in the url, a row that stays as it is would pass for missing. Remove that option.";
        }
        return MariaDbEngines.obstacle(table, session);
    }

    /** The driver calls an INET4 or INET6 a CHAR, but the server reads it in several spellings. */
    @Override
    List<SqlColumn> targetColumns(TableName.Found table, Session session) throws SQLException {
        List<@Nullable String> addresses =
                session.rows(Sql.of("SHOW COLUMNS FROM " + table.name().sql() + " WHERE Type LIKE 'inet%'")).stream()
                        .<@Nullable String>map(List::getFirst)
                        .toList();
        return table.columns().stream()
                .map(column -> addresses.contains(column.name())
                        ? column.as(SqlType.OTHER).collated("")
                        : column)
                .toList();
    }

    @Override
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        Map<String, ColumnCheck> checks = new HashMap<>();
        for (List<@Nullable String> column :
                session.rows(Sql.of("SHOW COLUMNS FROM " + table.name().sql()))) {
            String name = requireNonNull(column.get(0));
            String type = requireNonNull(column.get(1));
            if (type.startsWith("enum(") || type.startsWith("set(")) {
                checks.put(name, ColumnCheck.ofEach(members(type)));
            } else if (type.startsWith("timestamp") && "NO".equals(column.get(2))) {
                checks.put(name, MariaDbLoads::refuseNulls);
            }
        }
        return checks;
    }

    /** A SET also puts its members in its own order. The catalog shows a question mark for each character of four bytes. */
    private static Checks.Check members(String declaration) {
        List<String> members = Checks.members(declaration).stream()
                .map(String::translateEscapes)
                .toList();
        List<String> distinct = members.stream().distinct().toList();
        boolean isSet = declaration.startsWith("set(");
        return (values, row) -> {
            String value = ((TextVector) values).string(row);
            String shown =
                    members.contains(value) ? value : FOUR_BYTES.matcher(value).replaceAll("?");
            List<String> parts = isSet ? List.of(StringUtils.splitPreserveAllTokens(shown, ',')) : List.of(shown);
            return distinct.stream().filter(parts::contains).toList().equals(parts)
                    ? null
                    : isSet
                            ? "is not a list of the column's values in their order, which is " + Wording.list(members)
                                    + "."
                            : Checks.noMember(members);
        };
    }

    private static void refuseNulls(Vector values, Selection rows, Conversion.Misfits misfits) {
        Selection nulls = rows.where(values::isNull);
        for (int i = 0; i < nulls.count(); i++) {
            misfits.add(
                    nulls.row(i), () -> "would become the present time: the column is a TIMESTAMP that takes no NULL.");
        }
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return switch (column.typeName()) {
            case "binary" -> Checks.bytes(column.precision());
            case "year" -> column.kind() == SqlType.INTEGER ? MariaDbLoads::year : null;
            case "bit" -> column.kind() == SqlType.DECIMAL ? MariaDbLoads::unsigned : null;
            default -> null;
        };
    }

    /** The server would take 24 for 2024. */
    private static @Nullable String year(Vector values, int row) {
        long year = ((NumberVector) values).decimal(row).longValue();
        return year == 0 || (year >= FIRST_YEAR && year <= LAST_YEAR)
                ? null
                : "is not a year from " + FIRST_YEAR + " to " + LAST_YEAR + ".";
    }

    private static @Nullable String unsigned(Vector values, int row) {
        return ((NumberVector) values).signum(row) < 0 ? "is negative, and the column holds bits." : null;
    }

    @Override
    int bits(SqlColumn column) {
        return column.typeName().equals("bit") ? column.precision() : super.bits(column);
    }

    @Override
    boolean isUnsigned(SqlColumn column) {
        return column.typeName().equals("bit") || super.isUnsigned(column);
    }

    /** The server advances AUTO_INCREMENT itself, but not the sequence of a default. SETVAL never moves one back. */
    @Override
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {
        for (List<@Nullable String> row :
                statements.rows(Sql.of("SHOW COLUMNS FROM " + table.sql() + " WHERE `Default` LIKE 'nextval(%'"))) {
            written.column(row.getFirst()).ifPresent(column -> {
                String sequence = StringUtils.substringBeforeLast(StringUtils.substringAfter(row.get(4), "("), ")");
                List<@Nullable String> limits = statements
                        .rows(Sql.of(
                                "SELECT start_value, IF(increment = 0, 1, increment), IF(increment < 0, minimum_value, maximum_value) FROM "
                                        + sequence))
                        .getFirst();
                Counter counter = Counter.of(column, limits.get(0), limits.get(1), limits.get(2));
                BigInteger skipped = counter.lastToSkip(statements, table, written);
                if (skipped != null) {
                    counter.advanceBy("DO SETVAL(" + sequence + ", " + skipped + ")", statements, table);
                }
            });
        }
    }

    /** Otherwise the server may cut a value with only a warning, and numbers a row itself that is given 0. */
    @Override
    void begin(Statements statements) {
        statements.execute(
                Sql.of(
                        "SET SESSION sql_mode = CONCAT(REPLACE(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), 'PAD_CHAR_TO_FULL_LENGTH', ''), ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')"));
    }

    /** A floating-point column may be declared with places too. */
    @Override
    int places(SqlColumn column) {
        boolean floating = column.kind() == SqlType.DOUBLE || column.kind() == SqlType.FLOAT;
        return floating && column.scale() <= MOST_PLACES ? column.scale() : super.places(column);
    }

    /** MariaDB's JSON is text. */
    @Override
    Equality equality(Statements statements, TargetTable table, SqlColumn column) {

        return column.typeName().equals("json")
                ? new Equality(textEquality(column))
                : super.equality(statements, table, column);
    }

    @Override
    String stagedKey(SqlColumn column, String quoted) {
        return column.collation().matches("|binary|utf8mb4.*")
                ? quoted
                : "CONVERT(" + quoted + " USING utf8mb4) AS " + quoted;
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND CAST(CONVERT(%1$s USING utf8mb4) AS BINARY) = CAST(CONVERT(%3$s USING utf8mb4) AS BINARY)";
    }

    @Override
    Staging staging() {
        return Staging.WITHOUT_INDEX;
    }

    /** A separate CREATE INDEX would commit. */
    @Override
    List<String> createStage(String stage, String query, Keys keys, String ordinal) {
        StringJoiner index = new StringJoiner(", ", " (INDEX (", ")) ");
        for (int key : keys.positions()) {
            SqlColumn column = keys.columns().get(key);
            boolean isLong = column.kind().type().isText()
                    && column.kind() != SqlType.UUID
                    && (column.precision() <= 0 || column.precision() > INDEXED_CHARACTERS);
            index.add(keys.name(key) + (isLong ? "(" + INDEXED_CHARACTERS + ")" : ""));
        }
        return List.of("CREATE TEMPORARY TABLE " + stage + index + query);
    }

    @Override
    String updateFrom(String stage, Keys keys) {
        return keys.updated().stream()
                .map(i -> keys.table() + "." + keys.name(i) + " = " + stage + "." + keys.name(i))
                .collect(Collectors.joining(
                        ", ",
                        "UPDATE " + keys.table() + " JOIN " + stage + " ON " + keys.joining(stage) + " SET ",
                        ""));
    }

    @Override
    String dropStage(String stage) {
        return "DROP TEMPORARY TABLE " + stage;
    }

    @Override
    String rename(String table, TableName name, Database database) {
        return "RENAME TABLE " + table + " TO " + name.sql();
    }

    @Override
    String tableOptions() {
        return " ENGINE = InnoDB CHARACTER SET utf8mb4";
    }

    @Override
    String textType(int bytes) {
        return "LONGTEXT";
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : values.places() > MOST_PLACES ? null : decimalType(values, 65);
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return type == Type.INSTANT || places > 6
                ? null
                : type == Type.TIMESTAMP ? places > 0 ? "DATETIME(6)" : "DATETIME" : super.otherType(type, places);
    }
}
