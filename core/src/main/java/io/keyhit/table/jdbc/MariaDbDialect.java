package io.keyhit.table.jdbc;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException.Owner;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. */
final class MariaDbDialect extends SqlDialect {
    private static final boolean HAS_DRIVER = Product.MARIADB.driverIsOnClassPath();
    private static final int MOST_MARKERS = 2048;
    private static final int NO_FIXED_SCALE = 31;
    private static final int DIGITS_OF_64_BITS = 20;
    private static final String NO_LIMIT = "18446744073709551615";
    /** The offsets that every version takes as a session's time zone. */
    private static final int LEAST_OFFSET_SECONDS = -12 * 3600;

    private static final int GREATEST_OFFSET_SECONDS = 13 * 3600;

    /** That of every session, if the job names a time zone. Otherwise the sessions keep the server's. */
    private final @Nullable ZoneOffset offset;

    /** Whether the zone has another offset in another season. */
    private final boolean changesClocks;

    private volatile boolean backslashEscapes = true;
    private volatile boolean lacksTls;

    /**
     * A server need not know zones by name, and a zone's clock shows some times twice. So the sessions get the offset that the zone
     * has now, which keeps NOW() right, and each TIMESTAMP is an instant at that offset.
     */
    MariaDbDialect(@Nullable ZoneId zone) {
        this.changesClocks =
                zone != null && !zone.getRules().getTransitionRules().isEmpty();
        this.offset = zone == null
                ? null
                : ZoneOffset.ofTotalSeconds(Math.clamp(
                        zone.getRules().getOffset(Instant.now()).getTotalSeconds(),
                        LEAST_OFFSET_SECONDS,
                        GREATEST_OFFSET_SECONDS));
    }

    @Override
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        prefer(endpoint, properties, "forceConnectionTimeZoneToSession", "false");
        prefer(endpoint, properties, "yearIsDateType", "false");
        prefer(endpoint, properties, "allowLocalInfile", "false");
        if (endpoint.driver() != null) {
            return endpoint.url();
        }
        MariaDbUrl url = MariaDbUrl.of(endpoint.url());
        if (url.prefersTls()) {
            properties.setProperty("sslMode", lacksTls ? "disable" : "trust");
        }
        return url.text();
    }

    /** The driver has no mode that takes any certificate and does without TLS where the server has none. */
    @Override
    boolean retriesAfter(SQLException failure, Properties tried) {
        boolean retries = "trust".equals(tried.getProperty("sslMode"))
                && (String.valueOf(failure.getMessage()).contains("ssl not enabled")
                        || ExceptionUtils.indexOfType(failure, SSLException.class) >= 0);
        if (retries) {
            lacksTls = true;
        }
        return retries;
    }

    @Override
    void start(Session session) throws SQLException {
        // The server gives up on a result that is not read for a minute, as happens while a slow target is written.
        // It can also be set to cut results short, and to take IS NULL for the row that was inserted last.
        execute(
                session.connection(),
                "SET SESSION net_write_timeout = 86400, sql_select_limit = " + NO_LIMIT + ", sql_auto_is_null = 0"
                        + (offset == null
                                ? ""
                                : ", time_zone = '" + offset.getId().replace("Z", "+00:00") + "'"));
        backslashEscapes =
                !String.valueOf(session.firstValue(Sql.of("SELECT @@sql_mode"))).contains("NO_BACKSLASH_ESCAPES");
    }

    @Override
    boolean refusesLogin(SQLException failure) {
        return MariaDbErrors.refusesLogin(failure.getErrorCode()) || super.refusesLogin(failure);
    }

    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        super.holdState(connection);
        execute(connection, "SET SESSION TRANSACTION READ ONLY");
    }

    @Override
    void stream(Statement statement, int rows) throws SQLException {
        // MySQL's own driver streams only at this size, which MariaDB's refuses.
        statement.setFetchSize(statement.getClass().getName().startsWith("com.mysql.") ? Integer.MIN_VALUE : rows);
    }

    /** The name of a lock has 64 characters at most. */
    @Override
    AdvisoryLocks.Syntax advisoryLocks() {
        return new AdvisoryLocks.Syntax(
                "SELECT GET_LOCK(SHA2(?, 256), 0)",
                "SELECT RELEASE_LOCK(SHA2(?, 256))",
                "SET SESSION wait_timeout = 604800");
    }

    @Override
    Sql schemaQuery(TableName table) {
        return (table.schema() == null ? Sql.of("DATABASE()") : Sql.value(table.schema())).between("SELECT ", "");
    }

    @Override
    @Nullable
    Long sessionId(Connection connection) {
        return HAS_DRIVER && connection instanceof org.mariadb.jdbc.Connection own
                ? Long.valueOf(own.getThreadId())
                : null;
    }

    @Override
    List<String> lockWaitQueries(String sessionIds) {
        return List.of(
                "SELECT 1 FROM information_schema.processlist WHERE state LIKE 'Waiting for%lock' AND id IN ("
                        + sessionIds + ")",
                "SELECT 1 FROM information_schema.innodb_trx WHERE trx_state = 'LOCK WAIT' AND trx_mysql_thread_id IN ("
                        + sessionIds + ")");
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return backslashEscapes
                ? Set.of(SqlLexer.Feature.HASH_COMMENTS, SqlLexer.Feature.BACKSLASH_ESCAPES)
                : Set.of(SqlLexer.Feature.HASH_COMMENTS);
    }

    /** At the session's offset, a TIMESTAMP of the other season is an hour off, so a replace could delete rows of the next day. */
    @Override
    @Nullable
    String obstacleToCondition(UserSql condition, List<SqlColumn> columns) {
        List<String> words = condition.tokens().stream()
                .map(token -> Names.key(Identifiers.unquote(token.text())))
                .toList();
        for (int i = 0; changesClocks && i < words.size(); i++) {
            String word = words.get(i);
            boolean isInstant = columns.stream()
                    .anyMatch(column -> column.kind() == SqlType.INSTANT && Names.same(column.name(), word));
            boolean isExact = (i + 1 < words.size() && words.get(i + 1).matches("is|\\("))
                    || (i >= 2 && words.get(i - 2).matches("unix_timestamp|convert_tz"));
            if (isInstant && !isExact) {
                return "where names the TIMESTAMP column " + word
                        + ", which the server would take as an hour off across a clock change of the job's time_zone. Compare UNIX_TIMESTAMP("
                        + word + ") instead. To choose the rows that are read, filter does it too.";
            }
        }
        return null;
    }

    @Override
    Sql keepingOrder(Sql query) {
        return query.plus(" LIMIT " + NO_LIMIT);
    }

    /** The driver takes a BIT of any width for a boolean. */
    @Override
    SqlColumn column(Statement statement, ResultSetMetaData result, int index) throws SQLException {
        SqlColumn column = super.column(statement, result, index);
        if (!column.typeName().equals("bit") || column.precision() <= 1) {
            return column;
        }
        return column.precision() < Long.SIZE
                ? column.as(SqlType.INTEGER)
                : column.as(SqlType.DECIMAL).sized(DIGITS_OF_64_BITS, 0);
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        if (typeName.equals("timestamp") && offset != null) {
            return SqlType.INSTANT;
        }
        if (typeName.equals("bigint unsigned")) {
            return SqlType.DECIMAL;
        }
        if (typeName.equals("uuid")) {
            return SqlType.UUID;
        }
        return jdbcType == Types.LONGVARCHAR && !typeName.equals("json")
                ? SqlType.TEXT
                : super.kind(jdbcType, typeName);
    }

    /** A key with a character that the column's charset lacks fails the whole query, unless it is converted first. */
    @Override
    List<SqlColumn> complete(List<SqlColumn> columns, Sql relation, Session session) throws SQLException {
        StringJoiner collations = new StringJoiner(", ", "SELECT ", " FROM ");
        for (SqlColumn column : columns) {
            collations.add("COLLATION(MAX(" + session.database().quote(column.name()) + "))");
        }
        List<SqlColumn> completed = new ArrayList<>();
        try (PreparedStatement statement = session.inquire(relation.between(collations.toString(), " WHERE 1 = 0"));
                ResultSet result = statement.executeQuery()) {
            result.next();
            for (SqlColumn column : columns) {
                boolean text = column.kind() == SqlType.TEXT || column.kind() == SqlType.CHAR;
                completed.add(text ? column.collated(result.getString(completed.size() + 1)) : column);
            }
        }
        return completed;
    }

    @Override
    ValueReader reader(SqlColumn column) {
        return switch (column.kind()) {
            // A TINYINT(1) of 7 must not pass for true, nor a date of zeros for NULL.
            case BOOLEAN -> ValueReader.standard(SqlType.INTEGER);
            case DATE, TIMESTAMP -> ValueReader.standard(SqlType.TEXT);
            case INSTANT ->
                (result, index, out) ->
                        ValueReader.append(result.getString(index), out) && ValueReader.append(offset, out);
            default -> super.reader(column);
        };
    }

    /** A FLOAT is sent with six digits, and a DOUBLE with all. A BIT turns into bytes in some expressions. */
    @Override
    public String selected(SqlColumn column, String operand) {
        if (column.typeName().equals("bit") && column.kind() != SqlType.BOOLEAN) {
            return operand + " + 0";
        }
        return column.kind() == SqlType.FLOAT ? operand + " + 0E0" : operand;
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        super.bind(
                statement,
                index,
                value instanceof OffsetDateTime instant && offset != null && SqlValues.infinity(value) == null
                        ? instant.withOffsetSameInstant(offset).toLocalDateTime()
                        : value);
    }

    @Override
    @Nullable
    String misfit(SqlColumn column, String value) {
        if (column.kind() == SqlType.BOOLEAN) {
            return "is not 0 or 1, and a TINYINT(1) is read as a boolean. For its numbers, write types: {"
                    + column.name() + ": integer}.";
        }
        return column.kind().type().isTime() && value.matches("\\d{4}-(00-\\d\\d|\\d\\d-00).*")
                ? "is a zero date, which is no day. Make it NULL with NULLIF in a query, or write types: {"
                        + column.name() + ": text}."
                : null;
    }

    /** A DOUBLE(8, 2) is sent rounded, and compared as it is stored. */
    @Override
    public boolean compares(SqlColumn column) {
        return super.compares(column) && !(column.kind() == SqlType.DOUBLE && column.scale() < NO_FIXED_SCALE);
    }

    @Override
    public String marker(SqlColumn column) {
        String collation = column.collation();
        return collation.startsWith("utf8mb4") || !collation.matches("\\w+_\\w+")
                ? "?"
                : "CONVERT(? USING " + collation.substring(0, collation.indexOf('_')) + ") COLLATE " + collation;
    }

    @Override
    int mostKeys(int width) {
        return Integer.highestOneBit(Math.max(1, MOST_MARKERS / width));
    }

    @Override
    String anyRow(List<String> operands, List<String> markers, int count) {
        return row(operands) + " IN (" + repeat(row(markers), ", ", count) + ")";
    }

    @Override
    Owner blame(SQLException failure) {
        return Objects.requireNonNullElse(MariaDbErrors.blame(failure), super.blame(failure));
    }
}
