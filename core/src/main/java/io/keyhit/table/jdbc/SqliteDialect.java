package io.keyhit.table.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException.Owner;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.CoreStatement;

/** SQLite. Its columns hold anything, so each value is read as it is stored and then checked against the declared type. */
final class SqliteDialect extends SqlDialect {
    private static final boolean HAS_DRIVER = Product.SQLITE.driverIsOnClassPath();
    private static final String SCHEME = "jdbc:sqlite:";
    private static final String URI_SCHEME = "file:";
    private static final int MOST_MARKERS = 2048;
    /** In place of a collation, for a column whose values may be stored as text or as numbers. */
    private static final String MIXED = "mixed";

    private static final Pattern DECLARED =
            Pattern.compile("([^(]*?) *(?:\\( *(\\d{1,9}) *(?:, *(\\d{1,3}) *)?\\).*)?");

    @Override
    String prepare(Endpoint endpoint, boolean writes, Properties properties) {
        prefer(endpoint, properties, "busy_timeout", "30000");
        Path file = file(endpoint);
        if (file == null) {
            return endpoint.url();
        }
        boolean isUri = endpoint.url().startsWith(SCHEME + URI_SCHEME);
        if (!writes) {
            requireFile(file, endpoint);
        }
        if (!writes && !isUri) {
            // Read and write, to recover from a crash if need be, but never create. A URI may have a mode of its own.
            prefer(endpoint, properties, "open_mode", "2");
        }
        int options = endpoint.url().indexOf('?');
        return SCHEME
                + (isUri ? URI_SCHEME + file.toUri().getRawPath() : file)
                + (options < 0 ? "" : endpoint.url().substring(options));
    }

    @Override
    public @Nullable Path file(Endpoint endpoint) {
        String name = endpoint.url().substring(SCHEME.length()).split("\\?", 2)[0];
        if (name.startsWith(URI_SCHEME)) {
            name = endpoint.url().matches("(?s).*[?&](mode=memory|vfs=memdb)(&.*)?") ? "" : pathOf(name);
        }
        return name.isEmpty() || name.startsWith(":")
                ? null
                : endpoint.directory().resolve(name);
    }

    /** SQLite takes a plus sign as it stands, and a percent sign too if no two hexadecimal digits follow. */
    private static String pathOf(String uri) {
        String path = uri.replaceFirst("^file:(//(localhost)?(?=/))?(/(?=[A-Za-z]:))?", "");
        return URLDecoder.decode(path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    @Override
    void start(Session session) throws SQLException {
        if (HAS_DRIVER && session.connection() instanceof SQLiteConnection sqlite) {
            SqliteBusyHandler.install(sqlite, session.database());
        }
    }

    @Override
    void holdState(Connection connection) throws SQLException {
        execute(connection, "PRAGMA query_only = ON");
        connection.setAutoCommit(false);
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.BRACKET_NAMES);
    }

    /** A subquery's order is dropped unless it has a limit. */
    @Override
    Sql keepingOrder(Sql query) {
        return query.plus(" LIMIT -1");
    }

    /** JDBC has no way to tell a column without a declared type from one declared NUMERIC. */
    @Override
    SqlColumn column(Statement statement, ResultSetMetaData result, int index) throws SQLException {
        String written = HAS_DRIVER && statement instanceof CoreStatement core
                ? core.pointer.safeRun((db, pointer) -> db.column_decltype(pointer, index - 1))
                : result.getColumnTypeName(index);
        java.util.regex.Matcher declared = DECLARED.matcher(written == null ? "" : written.toLowerCase(Locale.ROOT));
        boolean sized = declared.matches() && declared.group(2) != null;
        String name = declared.matches() ? declared.group(1) : "";
        return new SqlColumn(
                result.getColumnLabel(index),
                declaredKind(name),
                name,
                Types.OTHER,
                sized ? Integer.parseInt(declared.group(2)) : 0,
                sized && declared.group(3) != null ? Integer.parseInt(declared.group(3)) : 0,
                "");
    }

    private static SqlType declaredKind(String name) {
        return switch (name) {
            case "char", "character", "nchar", "native character" -> SqlType.CHAR;
            case "decimal", "numeric", "number", "dec", "num" -> SqlType.DECIMAL;
            case "boolean", "bool" -> SqlType.BOOLEAN;
            case "date" -> SqlType.DATE;
            case "datetime", "timestamp", "timestamp without time zone" -> SqlType.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> SqlType.INSTANT;
            case "blob" -> SqlType.BINARY;
            default ->
                name.matches("(unsigned )?(tiny|small|medium|big ?)?int(eger|[248])?( unsigned)?")
                        ? SqlType.INTEGER
                        : name.matches(".*(char|clob|text).*")
                                ? SqlType.TEXT
                                : name.matches(".*(real|floa|doub).*") ? SqlType.DOUBLE : SqlType.UNTYPED;
        };
    }

    /** A column of a UNION has the declared type of one of its parts, and the values of all as they are stored. */
    @Override
    List<SqlColumn> complete(List<SqlColumn> columns, Sql relation, Session session) throws SQLException {
        boolean compound = false;
        try (PreparedStatement statement = session.inquire(relation.between("EXPLAIN QUERY PLAN SELECT * FROM ", ""));
                ResultSet plan = statement.executeQuery()) {
            while (plan.next()) {
                compound |= plan.getString("detail").matches("COMPOUND.*|MERGE.*|RECURSIVE.*");
            }
        }
        return compound ? columns.stream().map(column -> column.collated(MIXED)).toList() : columns;
    }

    /** A column holds more digits than it declares, if it is given them. */
    @Override
    @Nullable
    Object nearest(Vector values, int row, SqlColumn column) {
        return column.kind() == SqlType.DECIMAL
                ? ((NumberVector) values).decimal(row)
                : super.nearest(values, row, column);
    }

    @Override
    ValueReader reader(SqlColumn column) {
        if (column.kind() == SqlType.TEXT || column.kind() == SqlType.CHAR || column.kind() == SqlType.BINARY) {
            return super.reader(column);
        }
        // SQLite stores 1.50 in a DECIMAL(9, 2) as 1.5.
        int scale = column.kind() == SqlType.DECIMAL ? column.scale() : 0;
        return (result, index, out) -> {
            Object value = result.getObject(index);
            Object text = value instanceof Double real
                    ? ValueReader.shortest(real, false)
                    : value instanceof byte[] bytes
                            ? HexFormat.of().withUpperCase().formatHex(bytes)
                            : value;
            if (scale > 0 && value instanceof Number number && Double.isFinite(number.doubleValue())) {
                BigDecimal exact = new BigDecimal(String.valueOf(text));
                text = exact.setScale(Math.max(scale, exact.scale())).toPlainString();
            }
            return ValueReader.append(text, out);
        };
    }

    /** The driver would bind times as milliseconds in the machine's zone, and decimals as text. */
    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            boolean whole = decimal.stripTrailingZeros().scale() <= 0
                    && decimal.toBigInteger().bitLength() < Long.SIZE;
            super.bind(statement, index, whole ? (Object) decimal.longValue() : (Object) decimal.doubleValue());
        } else {
            super.bind(statement, index, value instanceof java.time.temporal.Temporal ? spell(value) : value);
        }
    }

    private static String spell(Object time) {
        String infinity = SqlValues.infinity(time);
        if (infinity != null || time instanceof LocalDate) {
            return infinity == null ? time.toString() : infinity;
        }
        TimeVector value = new TimeVector(1, time instanceof OffsetDateTime ? Type.INSTANT : Type.TIMESTAMP);
        value.set(0, time instanceof OffsetDateTime instant ? instant.toLocalDateTime() : (LocalDateTime) time);
        return value.text(Selection.all(1)).string(0);
    }

    /** Times and truths are stored as text in any spelling. */
    @Override
    public boolean compares(SqlColumn column) {
        return super.compares(column)
                && !column.kind().type().isTime()
                && column.kind() != SqlType.BOOLEAN
                && !column.collation().equals(MIXED);
    }

    @Override
    String operand(SqlColumn column, String quoted) {
        return column.kind() == SqlType.CHAR ? "RTRIM(" + quoted + ")" : quoted;
    }

    @Override
    int mostKeys(int width) {
        return Integer.highestOneBit(Math.max(1, MOST_MARKERS / width));
    }

    @Override
    String anyRow(List<String> operands, List<String> markers, int count) {
        return row(operands) + " IN (SELECT * FROM (VALUES " + repeat(row(markers), ", ", count) + "))";
    }

    @Override
    Owner blame(SQLException failure) {
        return switch (failure.getErrorCode() & 0xFF) {
            // Too big, a constraint, a mismatch of types.
            case 18, 19, 20 -> Owner.DATA;
            // An error in the SQL, a file that is no database.
            case 0, 1, 26 -> Owner.JOB;
            default -> Owner.MACHINE;
        };
    }
}
