package io.keyhit.table.jdbc.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Product;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. */
final class PostgresLoads extends LoadDialect {
    private static final boolean HAS_DRIVER = Product.POSTGRESQL.driverIsOnClassPath();

    private static final int MOST_PLACES_OF_A_SECOND = 6;
    private static final Pattern TIME_OF_DAY = Pattern.compile("[0-9]++:[0-9:.]++");

    PostgresLoads() {
        super(
                Trait.SAVEPOINTS,
                Trait.WRITES_BESIDE_READERS,
                Trait.INFINITY,
                Trait.ROLLS_BACK_DEFINITIONS,
                Trait.LARGE_COUNTS);
    }

    /** A COPY is no statement, and while it waits for a lock the server does not notice a closed connection. */
    @Override
    void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (HAS_DRIVER && connection instanceof PGConnection postgres) {
            postgres.cancelQuery();
        } else {
            super.cancel(connection, running);
        }
    }

    @Override
    void checkDeferred(Statements statements) {
        statements.execute(Sql.of("SET CONSTRAINTS ALL IMMEDIATE"));
    }

    /** COPY refuses views and row-level security, and passes over rules. A driver from another jar has other classes. */
    @Override
    Sink inserts(Statements statements, String table, List<SqlColumn> columns) {

        return HAS_DRIVER
                        && statements.session().connection() instanceof PGConnection
                        && isPlainTable(statements, table, "NOT row_security_active(oid)")
                ? new Copy(statements, table, columns)
                : super.inserts(statements, table, columns);
    }

    /** A trigger can skip a row, which is then not counted. */
    @Override
    boolean countsFoundRows(Statements statements, String table) {
        return isPlainTable(
                statements,
                table,
                "relkind = 'r' AND NOT relhassubclass AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)");
    }

    private static boolean isPlainTable(Statements statements, String table, String condition) {
        return statements.number(Sql.value(table)
                        .between(
                                "SELECT COUNT(*) FROM pg_class c WHERE oid = CAST(",
                                " AS regclass) AND relkind IN ('r', 'p') AND NOT relhasrules AND " + condition))
                == 1;
    }

    @Override
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        return PostgresCastCheck.of(table, session);
    }

    @Override
    @Nullable
    String obstacleToName(String name, Session session) throws SQLException {
        int most = session.connection().getMetaData().getMaxColumnNameLength();
        int bytes = name.getBytes(UTF_8).length;
        return bytes > most
                ? "is too long: it has " + bytes + " bytes, and PostgreSQL would cut it to " + most + "."
                : null;
    }

    @Override
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {
        PostgresSequences.advance(statements, table, written);
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return !column.typeName().matches("_?date(multi)?range")
                ? null
                : (values, row) -> TIME_OF_DAY
                                .matcher(((TextVector) values).string(row))
                                .results()
                                .allMatch(time -> time.group().matches("[0:.]*"))
                        ? null
                        : "has a time of day, and the column holds dates.";
    }

    @Override
    int bits(SqlColumn column) {
        return column.typeName().equals("oid") ? Integer.SIZE : super.bits(column);
    }

    @Override
    boolean isUnsigned(SqlColumn column) {
        return column.typeName().equals("oid");
    }

    @Override
    int nullType(SqlColumn column) {
        return Types.OTHER;
    }

    @Override
    int places(SqlColumn column) {
        if (column.typeName().matches("interval|_(interval|time(stamp)?(tz)?)|ts(tz)?(multi)?range")) {
            return MOST_PLACES_OF_A_SECOND;
        }
        return column.typeName().matches("_?money") ? 2 : super.places(column);
    }

    /** The {@code =} of these types holds for boxes of one area, for paths with as many points, and for a month and 30 days. */
    @Override
    Equality equality(Statements statements, TargetTable table, SqlColumn column) {
        return column.typeName().matches("box|circle|path|line|lseg|interval")
                ? new Equality(
                        "%1$s = %2$s AND CAST(%1$s AS text) = CAST(CAST(%3$s AS " + column.typeName() + ") AS text)")
                : super.equality(statements, table, column);
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND CAST(%1$s AS text) COLLATE \"C\" = CAST(%2$s AS text)";
    }

    @Override
    Staging staging() {
        return Staging.ALWAYS;
    }

    @Override
    List<String> analyze(String stage) {
        return List.of("ANALYZE " + stage);
    }

    @Override
    String textType(int bytes) {
        return "TEXT";
    }

    @Override
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : "NUMERIC";
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return places > 6 ? null : super.otherType(type, places);
    }
}
