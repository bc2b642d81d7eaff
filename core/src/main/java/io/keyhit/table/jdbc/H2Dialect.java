package io.keyhit.table.jdbc;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException.Owner;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** H2. */
final class H2Dialect extends SqlDialect {
    private static final Pattern FILE = Pattern.compile("(?s)jdbc:h2:(?:file:)?(?!\\w{2,}:|~)([^;]+)(.*)");
    private static final int SNAPSHOT_ISOLATION = 6;
    /** A wrong format, a repeated setting, an unknown one, and a wrong name for a database. */
    private static final Set<Integer> URL_MISTAKES = Set.of(90046, 90066, 90113, 90138);

    /** Three ways of saying that there is no such database, and a wrong password for an encrypted file. */
    private static final Set<Integer> REFUSED_LOGINS = Set.of(90013, 90146, 90149, 90049);

    private static final Map<Class<?>, String> TYPES = Map.of(
            Long.class,
            "BIGINT",
            Boolean.class,
            "BOOLEAN",
            LocalDate.class,
            "DATE",
            LocalDateTime.class,
            "TIMESTAMP(9)",
            OffsetDateTime.class,
            "TIMESTAMP(9) WITH TIME ZONE");

    @Override
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        java.util.regex.Matcher file = FILE.matcher(endpoint.url());
        if (!file.matches()) {
            return endpoint.url();
        }
        // H2 would log each failed statement to a file beside the database.
        prefer(endpoint, properties, "TRACE_LEVEL_FILE", "0");
        if (!writes && !file.group(2).toUpperCase(Locale.ROOT).contains(";INIT=")) {
            requireFile(requireNonNull(file(endpoint)), endpoint);
        }
        return "jdbc:h2:" + endpoint.directory().resolve(file.group(1)).normalize() + file.group(2);
    }

    @Override
    public @Nullable Path file(Endpoint endpoint) {
        java.util.regex.Matcher file = FILE.matcher(endpoint.url());
        return file.matches() ? endpoint.directory().resolve(file.group(1) + ".mv.db") : null;
    }

    @Override
    boolean faultsUrl(SQLException failure) {
        return URL_MISTAKES.contains(failure.getErrorCode());
    }

    @Override
    void start(Session session) throws SQLException {
        execute(
                session.connection(),
                "SET TIME ZONE '" + session.database().endpoint().zone().getId() + "'");
    }

    @Override
    boolean refusesLogin(SQLException failure) {
        return REFUSED_LOGINS.contains(failure.getErrorCode()) || super.refusesLogin(failure);
    }

    @Override
    void holdState(Connection connection) throws SQLException {
        connection.setTransactionIsolation(SNAPSHOT_ISOLATION);
        execute(connection, "SET LAZY_QUERY_EXECUTION TRUE");
        super.holdState(connection);
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.DOLLAR_STRINGS, SqlLexer.Feature.NESTED_COMMENTS);
    }

    @Override
    SqlColumn column(Statement statement, ResultSetMetaData result, int index) throws SQLException {
        SqlColumn column = super.column(statement, result, index);
        // A decimal floating-point number has a precision but no fixed scale.
        return column.typeName().equals("decfloat") ? column.sized(0, 0) : column;
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "uuid" -> SqlType.UUID;
            // A FLOAT(24) too, which JDBC's type would make a double.
            case "real" -> SqlType.FLOAT;
            default -> super.kind(jdbcType, typeName);
        };
    }

    @Override
    @Nullable
    Object comparand(SqlColumn column, Object value) {
        // An integer's precision is in bits, and a list fails on a value that has more.
        boolean unfit = value instanceof Long whole
                && column.kind() == SqlType.INTEGER
                && BigInteger.valueOf(whole).bitLength() >= column.precision();
        return unfit ? null : super.comparand(column, value);
    }

    /** H2 has to know a marker's type before it has its value. */
    @Override
    String parameterMarker(Object value) {
        if (value instanceof BigDecimal number) {
            return "CAST(? AS NUMERIC(" + (number.precision() + Math.abs(number.scale())) + ", "
                    + Math.max(0, number.scale()) + "))";
        }
        return "CAST(? AS " + TYPES.getOrDefault(value.getClass(), "VARCHAR") + ")";
    }

    @Override
    String anyRow(List<String> operands, List<String> markers, int count) {
        return row(operands) + " IN (" + repeat(row(markers), ", ", count) + ")";
    }

    @Override
    String hint(SQLException failure) {
        return String.valueOf(failure.getMessage()).matches("(?s)(IO Exception|.*MVStoreException: Writing to).*")
                ? "H2 cannot use its file, and the disk may be full. "
                : "";
    }

    @Override
    Owner blame(SQLException failure) {
        // H2 has states of its own for most mistakes in a statement, and sorts them by the exception's class.
        Owner owner = super.blame(failure);
        boolean mistake =
                failure instanceof SQLSyntaxErrorException || failure instanceof SQLFeatureNotSupportedException;
        return owner == Owner.MACHINE && mistake ? Owner.JOB : owner;
    }
}
