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
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How to write with standard SQL and plain JDBC. A subclass says where its database differs. */
abstract class LoadDialect {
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
            case STANDARD -> new StandardLoads();
        };
    }

    /** Why a table cannot be written safely, with the fix; null if it can. */
    @Nullable
    String obstacle(TableName table, Session session) throws SQLException {
        return session.connection().getMetaData().supportsTransactions()
                ? null
                : "the database has no transactions, so a failed run could not be undone. Write to a file.";
    }

    /** A table's columns, with what only a load needs to know of them. */
    List<SqlColumn> targetColumns(TableName.Found table, Session session) throws SQLException {
        return table.columns();
    }

    /** The checks that some of a table's columns need besides those of their types, by the column's name. */
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        return Map.of();
    }

    /** Why a new table cannot have a name, for itself or a column, where the database would change it rather than refuse it; else null. */
    @Nullable
    String obstacleToName(String name, Session session) throws SQLException {
        return null;
    }

    /** Whether a table that a transaction has made goes with its rollback. */
    boolean rollsBackDefinitions(Session session) throws SQLException {
        return has(Trait.ROLLS_BACK_DEFINITIONS);
    }

    /** Sets up a session whose transaction has just begun. */
    void begin(Statements statements) throws SQLException {}

    /** Has the constraints that would wait for the commit checked now. */
    void checkDeferred(Statements statements) {}

    /** Makes a table ready for new rows that have values in some columns. */
    void beforeInserts(Statements statements, TargetTable table, List<SqlColumn> columns) {}

    /** Advances the {@link Counter} of each column that has got numbers. Standard SQL cannot read it, so the user is told. */
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {
        for (SqlColumn column : statements.identityColumns(table.sql(), written.columns())) {
            Counter.warn(table, column, "Restart its identity above them.");
        }
    }

    /** Has all that was sent so far reach the disk, where the database would otherwise write it later and tell nobody of a failure. */
    void flush(Session session) throws SQLException {}

    /** Whether the count of an UPDATE or DELETE has every row that it found. A view or a trigger may leave some out. */
    boolean countsFoundRows(Statements statements, String table) {
        return true;
    }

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

    /** What to bind for a value of a column. */
    Object bound(SqlColumn column, Object value) {
        return value;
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

    /** The condition that a column of a table is exactly a key. */
    Equality equality(Statements statements, TargetTable table, SqlColumn column) {
        return new Equality(
                column.kind() == SqlType.TEXT || column.kind() == SqlType.CHAR ? textEquality(column) : Equality.PLAIN);
    }

    /** A format of an {@link Equality}. The plain comparison stays in it, so that an index serves. */
    String textEquality(SqlColumn column) {
        return Equality.PLAIN;
    }

    Staging staging() {
        return Staging.NEVER;
    }

    /** What to select from a table, given its quoted name, to make the column of a temporary table that holds any key for it. */
    String stagedKey(SqlColumn column, String quoted) {
        return quoted;
    }

    /** The statements that make an empty temporary table with the columns of a query, within the transaction. */
    List<String> createStage(String stage, String query, Keys keys, String ordinal) {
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

    /** The statement after which {@link #createStage} can be run again. */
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
