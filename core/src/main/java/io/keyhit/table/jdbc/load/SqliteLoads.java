package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SQLite. It holds a column to nothing that is declared, so Keyhit's checks are the only ones. */
final class SqliteLoads extends LoadDialect {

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

    @Override
    String textEquality(SqlColumn column) {
        if (column.kind() == SqlType.CHAR) {
            // The range holds the value with any padding.
            return "%1$s >= %2$s AND %1$s < %2$s || '!' AND RTRIM(%1$s) = %2$s COLLATE BINARY";
        }
        // A column without a type of text may hold the key as a number.
        return column.typeName().matches(".*(char|clob|text).*")
                ? "%1$s = %2$s AND %1$s = %2$s COLLATE BINARY"
                : "%1$s IN (%2$s, CAST(%2$s AS NUMERIC)) AND CAST(%1$s AS TEXT) = %2$s COLLATE BINARY";
    }

    /** Times are text, in one of the ISO spellings. */
    @Override
    String valueEquality(SqlColumn column) {
        return switch (column.kind()) {
            case DATE -> "%1$s IN (%2$s, %2$s || ' 00:00:00', %2$s || 'T00:00:00')";
            case TIMESTAMP, INSTANT ->
                "%1$s IN (%2$s, REPLACE(%2$s, ' ', 'T'), %2$s || '.000', REPLACE(%2$s, ' 00:00:00', ''))";
            default -> super.valueEquality(column);
        };
    }

    @Override
    Staging staging() {
        return Staging.WITHOUT_INDEX;
    }

    @Override
    List<String> createStage(String stage, String query, Keys keys) {
        List<String> statements = new ArrayList<>(super.createStage(stage, query, keys));
        statements.add(keys.positions().stream()
                .map(keys::name)
                .collect(Collectors.joining(", ", "CREATE INDEX " + stage + "_keys ON " + stage + " (", ")")));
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
