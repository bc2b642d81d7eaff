package io.keyhit.table.jdbc;

import io.keyhit.data.TextBuilder;
import io.keyhit.error.KeyhitException.Owner;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. Values come and go as the server's own text, which spares the driver all conversions. */
final class PostgresDialect extends SqlDialect {
    private static final boolean HAS_DRIVER = Product.POSTGRESQL.driverIsOnClassPath();
    private static final int MOST_KEYS = 4096;

    /** The driver reads a negative scale, which has eleven bits, as a number above the greatest scale. */
    private static final int GREATEST_SCALE = 1000;

    private static final int SCALE_MODULUS = 2048;
    /** These log a malformed URL with its password. They are held, since a logger that is not loses its level. */
    private static final List<Logger> URL_LOGGERS =
            List.of(Logger.getLogger("org.postgresql.Driver"), Logger.getLogger("org.postgresql.util.PGPropertyUtil"));

    /** Null if the database holds any character. */
    private volatile @Nullable Charset encoding;
    /** A data source, or a URL that says so, has values sent in binary once a statement has run a few times. */
    private volatile boolean sendsText;

    @Override
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        URL_LOGGERS.forEach(logger -> logger.setLevel(Level.SEVERE));
        properties.setProperty("binaryTransfer", "false");
        sendsText = !endpoint.url().contains("binaryTransfer");
        prefer(endpoint, properties, "ApplicationName", "keyhit");
        prefer(endpoint, properties, "tcpKeepAlive", "true");
        return endpoint.url();
    }

    @Override
    void start(Session session) throws SQLException {
        ZoneId zone = session.database().endpoint().zone();
        // The driver has sent the machine's zone. In a zone's name, PostgreSQL counts hours westwards.
        String name = zone.normalized() instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : "'" + zone.getId() + "'";
        try (Statement statement = session.connection().createStatement()) {
            // A server can be set to round the floating-point numbers that it sends.
            statement.execute("SHOW server_encoding; SET extra_float_digits = 2; SET TIME ZONE " + name);
            try (ResultSet result = statement.getResultSet()) {
                String charset = result.next() ? result.getString(1).replace("WIN", "windows-") : "UTF8";
                encoding = !charset.equals("UTF8") && Charset.isSupported(charset) ? Charset.forName(charset) : null;
            }
        }
    }

    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        super.holdState(connection);
    }

    @Override
    @Nullable
    String shareState(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT pg_export_snapshot()")) {
            return result.next() ? "SET TRANSACTION SNAPSHOT '" + result.getString(1) + "'" : null;
        } catch (SQLException e) {
            // Not every server that speaks this protocol can, and one connection serves too.
            connection.rollback();
            return null;
        }
    }

    @Override
    boolean refusesLogin(SQLException failure) {
        // The driver gives this state when the server asks for a password and there is none.
        boolean lacksPassword = "08004".equals(failure.getSQLState())
                && String.valueOf(failure.getMessage()).contains("password");
        return lacksPassword || "42501".equals(failure.getSQLState()) || super.refusesLogin(failure);
    }

    /** A lock of a transaction also works through a pooler. The transaction is idle for the whole run. */
    @Override
    AdvisoryLocks.Syntax advisoryLocks() {
        return new AdvisoryLocks.Syntax(
                "SELECT CAST(pg_try_advisory_xact_lock(hashtext(?)) AS integer)",
                null,
                "SET LOCAL idle_in_transaction_session_timeout = 0");
    }

    @Override
    Sql schemaQuery(TableName table) {
        return table.schema() != null
                ? Sql.value(table.schema()).between("SELECT CAST(", " AS text)")
                : Sql.value(table.own())
                        .between(
                                "SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE lower(relname) = lower(",
                                ") AND pg_table_is_visible(c.oid)");
    }

    @Override
    @Nullable
    Long sessionId(Connection connection) {
        return HAS_DRIVER && connection instanceof PGConnection postgres
                ? Long.valueOf(postgres.getBackendPID())
                : null;
    }

    @Override
    List<String> lockWaitQueries(String sessionIds) {
        return List.of("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND pid IN (" + sessionIds + ")");
    }

    @Override
    SqlColumn column(Statement statement, ResultSetMetaData result, int index) throws SQLException {
        SqlColumn column = super.column(statement, result, index);
        return column.scale() > GREATEST_SCALE
                ? column.sized(column.precision(), column.scale() - SCALE_MODULUS)
                : column;
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(
                SqlLexer.Feature.DOLLAR_STRINGS, SqlLexer.Feature.NESTED_COMMENTS, SqlLexer.Feature.QUESTION_OPERATORS);
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "timestamptz" -> SqlType.INSTANT;
            case "uuid" -> SqlType.UUID;
            case "citext" -> SqlType.TEXT;
            case "bit", "money", "char" -> SqlType.OTHER;
            default -> super.kind(jdbcType, typeName);
        };
    }

    @Override
    ValueReader reader(SqlColumn column) {
        return switch (column.kind()) {
            case DOUBLE, FLOAT, BOOLEAN, BINARY, OTHER, UUID -> super.reader(column);
            case INSTANT -> PostgresDialect::readInstant;
            default -> sendsText ? PostgresDialect::readAsSent : ValueReader.standard(SqlType.TEXT);
        };
    }

    /**
     * The server spells an instant in the session's zone. There it may lie in the year 10000 or 1 BC, and an old one may have an offset
     * with seconds. Only the driver reads those.
     */
    private static boolean readInstant(ResultSet result, int column, TextBuilder out) throws SQLException {
        String text = result.getString(column);
        boolean unusual = text != null
                && Character.isDigit(text.charAt(0))
                && (text.charAt(4) != '-'
                        || text.endsWith("BC")
                        || "+-".indexOf(text.charAt(text.length() - "+00:09:21".length())) >= 0);
        return ValueReader.append(
                unusual ? result.getObject(column, OffsetDateTime.class).toInstant() : text, out);
    }

    private static boolean readAsSent(ResultSet result, int column, TextBuilder out) throws SQLException {
        byte[] text = result.getBytes(column);
        if (text != null) {
            System.arraycopy(text, 0, out.reserve(text.length), out.position(), text.length);
            out.moveTo(out.position() + text.length);
        }
        return text != null;
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof String) {
            // It then takes the type that its place needs, as text in quotes does.
            statement.setObject(index, value, Types.OTHER);
        } else {
            super.bind(statement, index, value);
        }
    }

    @Override
    String typedMarker(Object value) {
        return value instanceof String ? "CAST(? AS text)" : "?";
    }

    @Override
    String operand(SqlColumn column, String quoted) {
        boolean plain =
                column.kind() != SqlType.TEXT || Set.of("text", "varchar").contains(column.typeName());
        return plain ? quoted : quoted + "::text";
    }

    @Override
    String withoutBlanks(String operand) {
        return "TRANSLATE(" + operand + " COLLATE \"C\", ' \t', '')";
    }

    @Override
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        Charset charset = encoding;
        boolean unfit = value instanceof String text
                && (text.indexOf(0) >= 0
                        || (charset != null && !charset.newEncoder().canEncode(text)));
        return unfit ? null : value;
    }

    @Override
    int mostKeys(int width) {
        return MOST_KEYS;
    }

    @Override
    Sql anyOf(List<SqlColumn> columns, List<String> operands, List<List<Object>> keys) {
        List<String> arrays = columns.stream()
                .map(column -> "?::" + elementType(column) + "[]")
                .toList();
        return new Sql(
                arrays.size() == 1
                        ? operands.get(0) + " = ANY (" + arrays.get(0) + ")"
                        : row(operands) + " IN (SELECT * FROM unnest" + row(arrays) + ")",
                keys.stream().<Object>map(SqlValues::array).toList());
    }

    private static String elementType(SqlColumn column) {
        return switch (column.kind()) {
            case INTEGER -> "int8";
            case TEXT -> "text";
            default -> column.typeName();
        };
    }

    @Override
    Owner blame(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        // A row too large for an index, and what a trigger has raised or asserted.
        if (state.matches("54000|P0...")) {
            return Owner.DATA;
        }
        // A view that takes no rows, and a statement past a limit of the server.
        return state.matches("55000|54...") ? Owner.JOB : super.blame(failure);
    }
}
