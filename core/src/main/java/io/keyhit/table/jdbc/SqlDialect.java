package io.keyhit.table.jdbc;

import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException.Owner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Standard SQL and plain JDBC. A subclass says where its database differs. */
public class SqlDialect {
    private static final int MOST_KEYS = 512;
    private static final int MOST_MARKERS = 900;

    SqlDialect() {}

    /** The URL to hand to the driver. It adds to the properties whatever the URL does not say itself. */
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        return endpoint.url();
    }

    /** The file that is the database, if it is one. */
    public @Nullable Path file(Endpoint endpoint) {
        return null;
    }

    /** Whether a failure to connect says that the URL is malformed. */
    boolean faultsUrl(SQLException failure) {
        return false;
    }

    /** Whether a failure to connect says that the user, the password or the database's name is wrong, which no retry mends. */
    boolean refusesLogin(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("28...|3D000");
    }

    /** Whether a failure to connect has taught it other settings, which {@link #prepare} now gives. */
    boolean retriesAfter(SQLException failure, Properties tried) {
        return false;
    }

    /** Sets up a new connection. */
    void start(Session session) throws SQLException {}

    /** Has all that a new connection reads be one state of the database, as far as that needs no locks. */
    void holdState(Connection connection) throws SQLException {
        connection.setReadOnly(true);
        if (connection.getMetaData().supportsTransactions()) {
            connection.setAutoCommit(false);
        }
    }

    /** A statement that lets another connection see what this one does, or null if there is none. */
    @Nullable
    String shareState(Connection connection) throws SQLException {
        return null;
    }

    /** Has a result come in pieces of about that many rows, rather than whole. */
    void stream(Statement statement, int rows) throws SQLException {
        statement.setFetchSize(rows);
    }

    Set<SqlLexer.Feature> syntax() {
        return Set.of();
    }

    /** A query with an ORDER BY at its end, in a form whose order survives being selected from. */
    Sql keepingOrder(Sql query) {
        return query;
    }

    /** Why the database would not read a condition on some columns as the job means it, with the fix; null if it would. */
    @Nullable
    String obstacleToCondition(UserSql condition, List<SqlColumn> columns) {
        return null;
    }

    /** What ends a query so that it has the order of the one, known by an alias, that it selects from. */
    String orderOf(String alias) {
        return "";
    }

    /** Null if the database has none. */
    AdvisoryLocks.@Nullable Syntax advisoryLocks() {
        return null;
    }

    /** A query for the schema in which a session finds a table, or null if there is none. */
    @Nullable
    Sql schemaQuery(TableName table) {
        return null;
    }

    /** The number by which {@link #lockWaitQueries} know a session, or null. */
    @Nullable
    Long sessionId(Connection connection) {
        return null;
    }

    /** Queries that give a row if one of a list of sessions waits for a lock. Those that need privileges come last. */
    List<String> lockWaitQueries(String sessionIds) {
        return List.of();
    }

    /** What ends a query that is only read. */
    String readOnlyClause() {
        return "";
    }

    /** The column at an index, from 1, of a statement that has been executed. */
    SqlColumn column(Statement statement, ResultSetMetaData result, int index) throws SQLException {
        int type = result.getColumnType(index);
        String name = String.valueOf(result.getColumnTypeName(index)).toLowerCase(Locale.ROOT);
        return new SqlColumn(
                result.getColumnLabel(index),
                kind(type, name),
                name,
                type,
                result.getPrecision(index),
                result.getScale(index),
                "");
    }

    SqlType kind(int jdbcType, String typeName) {
        return switch (jdbcType) {
            case Types.VARCHAR, Types.NVARCHAR -> SqlType.TEXT;
            case Types.CHAR, Types.NCHAR -> SqlType.CHAR;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> SqlType.INTEGER;
            case Types.DECIMAL, Types.NUMERIC -> SqlType.DECIMAL;
            case Types.DOUBLE, Types.FLOAT -> SqlType.DOUBLE;
            case Types.REAL -> SqlType.FLOAT;
            case Types.BOOLEAN, Types.BIT -> SqlType.BOOLEAN;
            case Types.DATE -> SqlType.DATE;
            case Types.TIMESTAMP -> SqlType.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> SqlType.INSTANT;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SqlType.BINARY;
            default -> SqlType.OTHER;
        };
    }

    /** The columns of a relation, with what the description of a result does not say. */
    List<SqlColumn> complete(List<SqlColumn> columns, Sql relation, Session session) throws SQLException {
        return columns;
    }

    ValueReader reader(SqlColumn column) {
        return ValueReader.standard(column.kind());
    }

    /** What to select so that all of a column's value is sent, given what stands for the column. */
    public String selected(SqlColumn column, String operand) {
        return operand;
    }

    /** Why a value that was read does not fit the column's type, where there is more to say than usual. */
    @Nullable
    String misfit(SqlColumn column, String value) {
        return null;
    }

    /** Binds one of the objects that {@link SqlValues} makes. */
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, value);
    }

    /**
     * Whether the database's {@code =} holds wherever Keyhit's does, for {@link #operand} and {@link #comparand}. Unless
     * the column is text, that goes for {@code <=} and {@code >=} too.
     */
    public boolean compares(SqlColumn column) {
        return switch (column.kind()) {
            case TEXT, CHAR, INTEGER, DECIMAL, DOUBLE, BOOLEAN, DATE, TIMESTAMP, INSTANT, UUID -> true;
            case FLOAT, BINARY, OTHER, UNTYPED -> false;
        };
    }

    /** A column, given by its quoted name, as one side of a comparison. */
    String operand(SqlColumn column, String quoted) {
        return quoted;
    }

    /** Text without any of its spaces and tabs. */
    String withoutBlanks(String operand) {
        return "REPLACE(REPLACE(" + operand + ", ' ', ''), '\t', '')";
    }

    /** See {@link SqlValues#nearest}. */
    @Nullable
    Object nearest(Vector values, int row, SqlColumn column) {
        return SqlValues.nearest(values, row, column);
    }

    /** The marker for the value of a parameter, which may stand anywhere. */
    String parameterMarker(Object value) {
        return "?";
    }

    /** As {@link #parameterMarker}, in a place that gives it no type. */
    String typedMarker(Object value) {
        return parameterMarker(value);
    }

    /** A {@linkplain #nearest value} as it is compared with a column, or null if the database has none like it. */
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        return SqlValues.infinity(value) == null ? value : null;
    }

    /** The marker for a value that is compared with a column. */
    public String marker(SqlColumn column) {
        return "?";
    }

    /** How many keys of that many values to ask for in one query. */
    int mostKeys(int width) {
        return Math.max(1, Integer.highestOneBit(Math.min(MOST_KEYS, MOST_MARKERS / width)));
    }

    /** The condition that the operands equal one of the keys, whose values are by column. */
    Sql anyOf(List<SqlColumn> columns, List<String> operands, List<List<Object>> keys) {
        int count = padded(keys.get(0).size());
        List<Object> values = new ArrayList<>();
        for (int key = 0; key < count; key++) {
            for (List<Object> column : keys) {
                values.add(column.get(Math.min(key, column.size() - 1)));
            }
        }
        List<String> markers = columns.stream().map(this::marker).toList();
        return new Sql(
                markers.size() == 1
                        ? operands.get(0) + " IN (" + repeat(markers.get(0), ", ", count) + ")"
                        : anyRow(operands, markers, count),
                values);
    }

    /** Lists come in a few lengths, so that the database can use its plans again. */
    static int padded(int count) {
        return count == 1 ? 1 : Integer.highestOneBit(count - 1) << 1;
    }

    String anyRow(List<String> operands, List<String> markers, int count) {
        StringJoiner key = new StringJoiner(" AND ", "(", ")");
        for (int i = 0; i < operands.size(); i++) {
            key.add(operands.get(i) + " = " + markers.get(i));
        }
        return "(" + repeat(key.toString(), " OR ", count) + ")";
    }

    static String row(List<String> items) {
        return "(" + String.join(", ", items) + ")";
    }

    static String repeat(String item, String separator, int count) {
        return String.join(separator, Collections.nCopies(count, item));
    }

    /** A sentence to put before the driver's words for a failure, where those do not give its cause; else empty. */
    String hint(SQLException failure) {
        return "";
    }

    /** Whose fault a failed statement is. */
    Owner blame(SQLException failure) {
        String state = failure.getSQLState() == null ? "" : failure.getSQLState();
        return switch (state.substring(0, Math.min(2, state.length()))) {
            case "21", "22", "23", "27", "44" -> Owner.DATA;
            case "0A", "07", "25", "37", "3D", "3F", "42" -> Owner.JOB;
            default -> Owner.MACHINE;
        };
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Stops a job that reads a database whose file is not there, which connecting would create. */
    static void requireFile(Path file, Endpoint endpoint) {
        if (Files.notExists(file) || Files.isDirectory(file)) {
            throw endpoint.place()
                    .mistake("there is no database file " + file.normalize() + ", which " + endpoint + " names.");
        }
    }

    /** Sets a property, unless the URL has a word on it. */
    static void prefer(Endpoint endpoint, Properties properties, String name, String value) {
        if (!endpoint.url().toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT) + "=")) {
            properties.setProperty(name, value);
        }
    }
}
