package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. MariaDB's driver sends a batch of inserts as one bulk command. */
final class MariaDbLoads extends LoadDialect {
    private static final int MOST_PLACES = 30;
    private static final int INDEXED_CHARACTERS = 64;

    MariaDbLoads() {
        super(Trait.SAVEPOINTS, Trait.WRITES_BESIDE_READERS, Trait.LARGE_COUNTS);
    }

    @Override
    @Nullable
    String obstacle(TableName table, Session session) throws SQLException {
        if (session.database().endpoint().url().matches("(?is).*[?&]useAffectedRows(=true|=1)?(&.*)?")) {
            return "with useAffectedRows in the url, a row that stays as it is would pass for missing. Remove that option.";
        }
        Sql engine = (table.schema() == null ? Sql.of("DATABASE()") : Sql.value(table.schema()))
                .between(
                        "SELECT engine FROM information_schema.tables JOIN information_schema.engines USING (engine)"
                                + " WHERE transactions <> 'YES' AND table_schema = ",
                        " AND table_name = ")
                .plus(Sql.value(table.own()));
        try (PreparedStatement statement = session.prepare(engine);
                ResultSet result = statement.executeQuery()) {
            return result.next()
                    ? "its engine " + result.getString(1)
                            + " has no transactions, so a failed run could not be undone. Change it with ALTER TABLE "
                            + table.sql() + " ENGINE = InnoDB."
                    : null;
        }
    }

    /** Otherwise the server may cut a value with only a warning, and numbers a row itself that is given 0. */
    @Override
    void begin(Statements statements) {
        statements.execute(
                Sql.of(
                        "SET SESSION sql_mode = CONCAT(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')"));
    }

    /** A floating-point column may be declared with places too. */
    @Override
    int places(SqlColumn column) {
        boolean floating = column.kind() == SqlType.DOUBLE || column.kind() == SqlType.FLOAT;
        return floating && column.scale() <= MOST_PLACES ? column.scale() : super.places(column);
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND CAST(CONVERT(%1$s USING utf8mb4) AS BINARY) = CAST(CONVERT(%2$s USING utf8mb4) AS BINARY)";
    }

    @Override
    Staging staging() {
        return Staging.WITHOUT_INDEX;
    }

    /** A separate CREATE INDEX would commit. */
    @Override
    List<String> createStage(String stage, String query, Keys keys) {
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
