package io.keyhit.table.jdbc;

import com.microsoft.sqlserver.jdbc.ISQLServerPreparedStatement;
import io.keyhit.error.KeyhitException.Owner;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import microsoft.sql.DateTimeOffset;

/** SQL Server. */
final class SqlServerDialect extends SqlDialect {
    private static final boolean HAS_DRIVER = Product.SQL_SERVER.driverIsOnClassPath();
    private static final int SNAPSHOT_ISOLATION = 4096;

    /** No such database, an untrusted or wrong login, and an account that is disabled, locked or expired. */
    private static final Set<Integer> REFUSED_LOGINS = Set.of(4060, 18452, 18456, 18470, 18486, 18487, 18488);

    /** Overflows, failed conversions, a subquery with several rows, broken constraints, division by zero and text that would be cut. */
    private static final Set<Integer> REFUSED_VALUES = Set.of(
            220, 232, 235, 241, 242, 244, 245, 248, 295, 512, 515, 517, 535, 547, 550, 2601, 2627, 2628, 8114, 8115,
            8134, 8152, 8169);

    /** Errors in the syntax have the numbers from 100 to 199. These are wrong names and types, missing rights, and columns that take no value. */
    private static final Set<Integer> WRONG_STATEMENTS = Set.of(
            201, 205, 206, 207, 208, 209, 213, 229, 230, 257, 262, 264, 271, 273, 306, 319, 402, 529, 544, 545, 916,
            1033, 1088, 2714, 2760, 2812, 4104, 4108, 4121, 4145, 4403, 4405, 4406, 8102, 8106, 8116, 8117, 8120, 8127,
            8155, 8156);

    /** RAISERROR and THROW, as in a trigger, have this number or a higher one. */
    private static final int FIRST_USER_ERROR = 50000;

    @Override
    void holdState(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet allowed = statement.executeQuery(
                        "SELECT 1 FROM sys.databases WHERE name = DB_NAME() AND snapshot_isolation_state = 1")) {
            if (allowed.next()) {
                connection.setTransactionIsolation(SNAPSHOT_ISOLATION);
            }
        }
        super.holdState(connection);
    }

    @Override
    AdvisoryLocks.Syntax advisoryLocks() {
        return new AdvisoryLocks.Syntax(
                "SET NOCOUNT ON; DECLARE @taken INT; EXEC @taken = sp_getapplock ?, 'Exclusive', 'Session', 0; SELECT IIF(@taken >= 0, 1, 0)",
                "SET NOCOUNT ON; EXEC sp_releaseapplock ?, 'Session'; SELECT 1",
                "SET NOCOUNT ON");
    }

    @Override
    Set<SqlLexer.Feature> syntax() {
        return Set.of(SqlLexer.Feature.BRACKET_NAMES, SqlLexer.Feature.NESTED_COMMENTS);
    }

    /** Only a limit that the optimizer cannot see through keeps the sort. */
    @Override
    Sql keepingOrder(Sql query) {
        return query.plus(" OFFSET 0 ROWS FETCH NEXT 9223372036854775807 ROWS ONLY");
    }

    @Override
    SqlType kind(int jdbcType, String typeName) {
        return switch (typeName) {
            case "datetimeoffset" -> SqlType.INSTANT;
            // The driver spells it in capitals, and a key that is none fails the query.
            case "uniqueidentifier" -> SqlType.OTHER;
            default -> super.kind(jdbcType, typeName);
        };
    }

    /** A DATETIME of .003 seconds compares as .00333. */
    @Override
    public boolean compares(SqlColumn column) {
        return super.compares(column) && !column.typeName().equals("datetime");
    }

    /**
     * Text is bound as Unicode even if the URL says to send it in the database's code page, which would lose characters. Bulk copy
     * would send an OffsetDateTime as Java spells it, without seconds that are zero, which the server does not read.
     */
    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof String text) {
            statement.setNString(index, text);
        } else if (value instanceof OffsetDateTime instant
                && HAS_DRIVER
                && statement instanceof ISQLServerPreparedStatement own) {
            own.setDateTimeOffset(index, DateTimeOffset.valueOf(instant));
        } else {
            super.bind(statement, index, value);
        }
    }

    /** A key is sent as Unicode, which would defeat the index of a column that is not, or as a DATETIME2, which not every DATETIME equals. */
    @Override
    public String marker(SqlColumn column) {
        if (column.typeName().equals("datetime")) {
            return "CAST(? AS datetime)";
        }
        boolean narrow =
                column.typeName().equals("varchar") || column.typeName().equals("char");
        return narrow && column.collation().matches("\\w+")
                ? "CAST(? COLLATE " + column.collation() + " AS VARCHAR(MAX))"
                : "?";
    }

    @Override
    List<SqlColumn> complete(List<SqlColumn> columns, Sql relation, Session session) throws SQLException {
        if (!relation.values().isEmpty()) {
            return columns;
        }
        Sql described = Sql.value("SELECT * FROM " + relation.text())
                .between(
                        "SELECT collation_name FROM sys.dm_exec_describe_first_result_set(",
                        ", NULL, 0) ORDER BY column_ordinal");
        List<SqlColumn> completed = new ArrayList<>();
        try (PreparedStatement statement = session.inquire(described);
                ResultSet result = statement.executeQuery()) {
            for (SqlColumn column : columns) {
                completed.add(
                        result.next() && result.getString(1) != null ? column.collated(result.getString(1)) : column);
            }
        }
        return completed;
    }

    @Override
    boolean refusesLogin(SQLException failure) {
        return REFUSED_LOGINS.contains(failure.getErrorCode());
    }

    /** The driver makes up a state such as S0001 for most errors, so only the server's number tells. */
    @Override
    Owner blame(SQLException failure) {
        int code = failure.getErrorCode();
        if (REFUSED_VALUES.contains(code) || code >= FIRST_USER_ERROR) {
            return Owner.DATA;
        }
        return (code >= 100 && code < 200) || WRONG_STATEMENTS.contains(code) ? Owner.JOB : super.blame(failure);
    }
}
