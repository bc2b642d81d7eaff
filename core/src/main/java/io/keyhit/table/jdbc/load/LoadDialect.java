package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to write with standard SQL and plain JDBC. A subclass says where its database differs. */
class LoadDialect {
    /** Any number of decimal places. */
    static final int ANY = Integer.MAX_VALUE;

    /** When changes by key are quicker through a temporary table. */
    enum Staging {
        NEVER,
        WITHOUT_INDEX,
        ALWAYS
    }

    /** What only some databases have or do. */
    enum Trait {
        SAVEPOINTS,
        /** A transaction that writes neither waits for those that read, nor holds them up. */
        WRITES_BESIDE_READERS,
        /** A table that a transaction has made goes with its rollback. */
        ROLLS_BACK_DEFINITIONS,
        /** Dates and timestamps can be infinite. */
        INFINITY,
        /** The driver counts changed rows in a {@code long}. */
        LARGE_COUNTS
    }

    private final Set<Trait> traits;

    LoadDialect(Trait... traits) {
        this.traits = Set.of(traits);
    }

    final boolean has(Trait trait) {
        return traits.contains(trait);
    }

    static LoadDialect of(Database database) {
        return switch (database.product()) {
            case POSTGRESQL -> new PostgresLoads();
            case MARIADB -> new MariaDbLoads();
            case SQLITE -> new SqliteLoads();
            case H2 -> new H2Loads();
            case SQL_SERVER -> new SqlServerLoads();
            case ORACLE -> new OracleLoads();
            case DB2 -> new Db2Loads();
            case DUCKDB -> new DuckDbLoads();
            case STANDARD -> new LoadDialect();
        };
    }

    /** Why a table cannot be written safely, with the fix; null if it can. */
    @Nullable
    String obstacle(TableName table, Session session) throws SQLException {
        return session.connection().getMetaData().supportsTransactions()
                ? null
                : "the database has no transactions, so a failed run could not be undone. Write to a file.";
    }

    /** Sets up a session whose transaction has just begun. */
    void begin(Statements statements) throws SQLException {}

    /** Has the constraints that would wait for the commit checked now. */
    void checkDeferred(Statements statements) {}

    /** Stops whatever a connection is doing, from another thread. */
    void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (running != null) {
            running.cancel();
        }
    }

    void release(Connection connection, Savepoint savepoint) throws SQLException {
        connection.releaseSavepoint(savepoint);
    }

    /** How many rows a statement has changed. */
    final long changed(Statement statement) throws SQLException {
        return has(Trait.LARGE_COUNTS) ? statement.getLargeUpdateCount() : statement.getUpdateCount();
    }

    /** The quickest way to insert into a table. */
    Sink inserts(Statements statements, String table, List<SqlColumn> columns) {
        return new Inserts(RowStatement.insert(statements, table, columns));
    }

    /** How many values to put in one INSERT of several rows, or 0 to send batches. */
    int valuesAnInsert() {
        return 0;
    }

    int nullType(SqlColumn column) {
        return column.jdbcType();
    }

    /** The decimal places of a column's numbers or seconds. */
    int places(SqlColumn column) {
        return switch (column.kind()) {
            case DECIMAL -> column.precision() > 0 ? column.scale() : ANY;
            case TIMESTAMP, INSTANT -> column.scale();
            default ->
                column.jdbcType() == Types.TIME || column.jdbcType() == Types.TIME_WITH_TIMEZONE ? column.scale() : ANY;
        };
    }

    /** The width of a column of integers. */
    int bits(SqlColumn column) {
        return switch (column.typeName().replaceFirst("^u| unsigned$", "")) {
            case "tinyint" -> 8;
            case "smallint", "int2", "smallserial" -> 16;
            case "mediumint" -> 24;
            case "int", "integer", "int4", "serial" -> 32;
            default -> 64;
        };
    }

    boolean isUnsigned(SqlColumn column) {
        return column.typeName().matches("u.*| unsigned$|.* unsigned");
    }

    /** A limit of a column that its description does not show, or null. */
    Checks.@Nullable Check check(SqlColumn column) {
        return null;
    }

    /** A format for the condition that a column, the first argument, is exactly the second. */
    final String equality(SqlColumn column) {
        return column.kind() == SqlType.TEXT || column.kind() == SqlType.CHAR
                ? textEquality(column)
                : valueEquality(column);
    }

    /** The plain comparison stays in it, so that an index serves. */
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s";
    }

    String valueEquality(SqlColumn column) {
        return "%1$s = %2$s";
    }

    Staging staging() {
        return Staging.NEVER;
    }

    /** The statements that make a temporary table with the columns of a query, within the transaction. */
    List<String> createStage(String stage, String query, Keys keys) {
        return List.of("CREATE TEMPORARY TABLE " + stage + " AS " + query);
    }

    /** The statements that let the database plan for what a temporary table holds. */
    List<String> analyze(String stage) {
        return List.of();
    }

    String updateFrom(String stage, Keys keys) {
        return keys.updated().stream()
                .map(i -> keys.name(i) + " = " + stage + "." + keys.name(i))
                .collect(Collectors.joining(
                        ", ", "UPDATE " + keys.table() + " SET ", " FROM " + stage + " WHERE " + keys.joining(stage)));
    }

    String dropStage(String stage) {
        return "DROP TABLE " + stage;
    }

    String rename(String table, TableName name, Database database) {
        return "ALTER TABLE " + table + " RENAME TO " + database.quote(name.own());
    }

    /** What follows the columns of a new table. */
    String tableOptions() {
        return "";
    }

    /** The type for a new column: text, if no other holds all its values. */
    final String typeFor(Extent values) {
        String type = values.type().isNumber()
                ? numberType(values)
                : values.type().isText() || (values.hasInfinity() && !has(Trait.INFINITY))
                        ? null
                        : otherType(values.type(), values.places());
        return type == null ? textType(values.bytes()) : type;
    }

    String textType(int bytes) {
        return "VARCHAR(" + Math.max(255, bytes) + ")";
    }

    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : decimalType(values, 38);
    }

    static @Nullable String decimalType(Extent values, int mostDigits) {
        return values.digits() > mostDigits
                ? null
                : "DECIMAL(" + Math.max(values.digits(), Math.min(38, mostDigits)) + ", " + values.places() + ")";
    }

    /** The type for booleans, or for times with that many decimal places of a second. */
    @Nullable
    String otherType(Type type, int places) {
        return switch (type) {
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            default -> (places > 6 ? "TIMESTAMP(9)" : "TIMESTAMP") + (type == Type.INSTANT ? " WITH TIME ZONE" : "");
        };
    }
}
