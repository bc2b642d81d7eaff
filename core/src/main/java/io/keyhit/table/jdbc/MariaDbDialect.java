package io.keyhit.table.jdbc;

import io.keyhit.error.KeyhitException.Owner;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL. */
final class MariaDbDialect extends SqlDialect {
    private static final int MOST_MARKERS = 2048;
    private static final int NO_FIXED_SCALE = 31;
    /** Refused values that the server reports under no state of their own: cut, wrong, without a default, or failing a check. */
    private static final Set<Integer> REFUSED_VALUES = Set.of(1265, 1364, 1366, 1644, 3819);

    private volatile boolean backslashEscapes = true;
    private volatile boolean lacksTls;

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
    void start(Connection connection, ZoneId zone) throws SQLException {
        // The server gives up on a result that is not read for a minute, as happens while a slow target is written.
        execute(connection, "SET SESSION net_write_timeout = 86400");
        try (Statement statement = connection.createStatement();
                ResultSet mode = statement.executeQuery("SELECT @@sql_mode")) {
            backslashEscapes = !(mode.next() && mode.getString(1).contains("NO_BACKSLASH_ESCAPES"));
        }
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

    /** Its locks are the whole server's, and their names are short. */
    @Override
    public String lockStatement() {
        return "SELECT GET_LOCK(SHA1(CONCAT_WS(' ', DATABASE(), ?)), 0)";
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return backslashEscapes
                ? Set.of(SqlLexer.Feature.HASH_COMMENTS, SqlLexer.Feature.BACKSLASH_ESCAPES)
                : Set.of(SqlLexer.Feature.HASH_COMMENTS);
    }

    @Override
    Sql keepingOrder(Sql query) {
        return query.plus(" LIMIT 18446744073709551615");
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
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
            default -> super.reader(column);
        };
    }

    /** A FLOAT is sent with six digits, and a DOUBLE with all. */
    @Override
    public String selected(SqlColumn column, String operand) {
        return column.kind() == SqlType.FLOAT ? operand + " + 0E0" : operand;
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
        return REFUSED_VALUES.contains(failure.getErrorCode()) ? Owner.DATA : super.blame(failure);
    }
}
