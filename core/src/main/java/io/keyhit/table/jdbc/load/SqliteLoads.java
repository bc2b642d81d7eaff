package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite. It holds a column to nothing that is declared, so Keyhit's checks are the only ones. */
final class SqliteLoads extends LoadDialect {

    private static final Pattern NUMBER =
            Pattern.compile("\\s*+[-+]?+([0-9]++\\.?+[0-9]*+|\\.[0-9]++)([eE][-+]?+[0-9]++)?+\\s*+");

    /** As Keyhit spells a number that it reads from SQLite. */
    private static final Pattern PLAIN_NUMBER = Pattern.compile("0|-?([1-9][0-9]*+|0(?=\\.))(\\.[0-9]*[1-9])?");

    SqliteLoads() {
        super(Trait.SAVEPOINTS, Trait.INFINITY, Trait.ROLLS_BACK_DEFINITIONS);
    }

    /** The wait for other processes comes first, where it cannot fail a commit that follows another database's. */
    @Override
    void begin(Statements statements) {
        statements.execute(Sql.of("ROLLBACK"));
        statements.execute(Sql.of("BEGIN EXCLUSIVE"));
    }

    @Override
    int places(SqlColumn column) {
        return column.kind().type().isTime() ? ANY : super.places(column);
    }

    @Override
    int bits(SqlColumn column) {
        return column.typeName().matches("int(eger)?( unsigned)?") ? Long.SIZE : super.bits(column);
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return column.kind() != SqlType.DECIMAL
                ? null
                : (values, row) -> {
                    BigDecimal number = ((NumberVector) values).decimal(row);
                    return Checks.survives(number, false) || Checks.isLong(number)
                            ? null
                            : "would be rounded: SQLite keeps about 15 digits of a decimal.";
                };
    }

    /** A column whose declared type does not name text or bytes turns text that looks like a number into that number. */
    @Override
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        Map<String, ColumnCheck> checks = new HashMap<>();
        for (SqlColumn column : table.columns()) {
            boolean keepsAll = column.typeName().equals("any")
                    && "1"
                            .equals(session.firstValue(Sql.value(table.name().own())
                                    .between("SELECT strict FROM pragma_table_list(", ")")));
            if (column.kind() == SqlType.UNTYPED && !hasNoAffinity(column) && !keepsAll) {
                checks.put(column.name(), ColumnCheck.ofEach(SqliteLoads::respelled));
            }
        }
        return checks;
    }

    private static boolean hasNoAffinity(SqlColumn column) {
        return column.typeName().isEmpty() || column.typeName().contains("blob");
    }

    private static @Nullable String respelled(Vector values, int row) {
        if (!(values instanceof TextVector text)
                || !NUMBER.matcher(text.string(row)).matches()) {
            return null;
        }
        String value = text.string(row);
        double nearest = Double.parseDouble(value);
        boolean kept = PLAIN_NUMBER.matcher(value).matches()
                && (Checks.isLong(new BigDecimal(value))
                        || (Double.isFinite(nearest)
                                && BigDecimal.valueOf(nearest).compareTo(new BigDecimal(value)) == 0));
        return kept
                ? null
                : "would be stored as a number and lose its spelling, since the column is not declared as TEXT.";
    }

    /** The count of a change to a view is always 0, and a trigger can skip a row. */
    @Override
    boolean countsFoundRows(Statements statements, String table) {
        String name = TableName.of(table, statements.database()).own();
        return statements.number(Sql.value(name)
                        .between(
                                "SELECT COUNT(*) FROM sqlite_master WHERE (type = 'view' OR sql LIKE '%RAISE%IGNORE%') AND tbl_name = ",
                                " COLLATE NOCASE"))
                == 0;
    }

    /** A new row's number follows the highest in any case. */
    @Override
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {}

    @Override
    Equality equality(Statements statements, TargetTable table, SqlColumn column) {
        if (column.kind() == SqlType.CHAR) {
            // The range holds the value with any padding.
            return new Equality(
                    "%1$s >= %2$s AND %1$s < %2$s || '!' AND RTRIM(%1$s) = %2$s COLLATE BINARY", "%2$s = RTRIM(%1$s)");
        }
        if (column.kind() == SqlType.TEXT) {
            // Such a column may hold the key as a number. The plus sign lets the stage's index serve whatever its
            // affinity.
            return hasNoAffinity(column) || column.typeName().equals("any")
                    ? new Equality(
                            "%1$s IN (%2$s, CAST(%2$s AS NUMERIC)) AND CAST(%1$s AS TEXT) = %2$s COLLATE BINARY",
                            "%2$s = +CAST(%1$s AS TEXT)")
                    : new Equality("%1$s = %2$s AND %1$s = %2$s COLLATE BINARY", "%2$s = %1$s");
        }
        boolean mayBeText = column.kind().type().isTime()
                || column.kind() == SqlType.BOOLEAN
                || (column.kind() == SqlType.DECIMAL && hasNoAffinity(column));
        return mayBeText
                ? new SqliteSpellings(statements, table, column).equality()
                : super.equality(statements, table, column);
    }

    @Override
    Staging staging() {
        return Staging.WITHOUT_INDEX;
    }

    @Override
    List<String> createStage(String stage, String query, Keys keys, String ordinal) {
        List<String> statements = new ArrayList<>(super.createStage(stage, query, keys, ordinal));
        statements.add("CREATE INDEX " + stage + "_keys ON " + stage + " (" + keys.names() + ")");
        return statements;
    }

    @Override
    String textType(int bytes) {
        return "TEXT";
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "INTEGER" : values.survivesBinary() ? decimalType(values, 999) : null;
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return super.otherType(type, 0);
    }
}
