package io.keyhit.table.jdbc.load;

import com.microsoft.sqlserver.jdbc.ISQLServerConnection;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Product;
import io.keyhit.table.jdbc.Session;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL Server. */
final class SqlServerLoads extends LoadDialect {

    private boolean insertsIdentity;

    SqlServerLoads() {
        super(Trait.SAVEPOINTS, Trait.ROLLS_BACK_DEFINITIONS, Trait.LARGE_COUNTS);
    }

    /** A savepoint lasts as long as its transaction. */
    @Override
    void release(Connection connection, Savepoint savepoint) {}

    /** Counts of rows must come back, whatever the server's default. */
    @Override
    void begin(Statements statements) {
        set(statements, "NOCOUNT OFF; SET ANSI_WARNINGS ON");
        useBulkCopy(statements, true);
    }

    /** Batches of inserts become bulk copies, which would by default skip what an INSERT does. */
    private static void useBulkCopy(Statements statements, boolean use) {
        if (Product.SQL_SERVER.driverIsOnClassPath()
                && statements.session().connection() instanceof ISQLServerConnection server) {
            server.setUseBulkCopyForBatchInsert(use);
            server.setBulkCopyForBatchInsertCheckConstraints(true);
            server.setBulkCopyForBatchInsertFireTriggers(true);
            server.setBulkCopyForBatchInsertKeepNulls(true);
        }
    }

    /** The driver leaves an IDENTITY column out of a bulk copy, whatever it is told, so such rows go by plain inserts. */
    @Override
    void beforeInserts(Statements statements, TargetTable table, List<SqlColumn> columns) {
        insertsIdentity = !statements.identityColumns(table.sql(), columns).isEmpty();
        if (insertsIdentity) {
            set(statements, "IDENTITY_INSERT " + table.sql() + " ON");
            useBulkCopy(statements, false);
        }
    }

    /** The server has advanced the counter itself. Only one table of a session can take such values at a time. */
    @Override
    void afterInserts(Statements statements, TargetTable table, WrittenNumbers written) {
        if (insertsIdentity) {
            set(statements, "IDENTITY_INSERT " + table.sql() + " OFF");
            useBulkCopy(statements, true);
        }
    }

    /** A setting in a prepared statement would end with that statement. */
    private static void set(Statements statements, String setting) {
        String sql = "SET " + setting;
        statements.database().tell(sql);
        statements.ask(sql, () -> {
            try (Statement statement = statements.session().connection().createStatement()) {
                return statement.execute(sql);
            }
        });
    }

    /** A column that is not Unicode stores a question mark or a similar letter for a character outside its code page. */
    @Override
    Map<String, ColumnCheck> declaredChecks(TableName.Found table, Session session) throws SQLException {
        Map<String, ColumnCheck> checks = new HashMap<>();
        for (SqlColumn column : table.columns()) {
            if (column.typeName().matches("char|varchar|text")
                    && !column.collation().isEmpty()) {
                String page = session.firstValue(Sql.value(column.collation())
                        .between("SELECT CAST(COLLATIONPROPERTY(", ", 'CodePage') AS INT)"));
                Stream.of("windows-" + page, "cp" + page)
                        .filter(Charset::isSupported)
                        .findFirst()
                        .map(Charset::forName)
                        .ifPresent(charset -> checks.put(column.name(), encodable(charset)));
            }
        }
        return checks;
    }

    private static ColumnCheck encodable(Charset charset) {
        return (values, rows, misfits) -> {
            CharsetEncoder encoder = charset.newEncoder();
            ColumnCheck.ofEach((text, row) -> encoder.canEncode(((TextVector) text).string(row))
                            ? null
                            : "has a character that the column's code page, " + charset + ", lacks.")
                    .check(values, rows, misfits);
        };
    }

    @Override
    boolean isUnsigned(SqlColumn column) {
        return column.typeName().equals("tinyint");
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return switch (column.typeName()) {
            case "smalldatetime" ->
                (values, row) -> ((TimeVector) values).seconds(row) % 60 == 0
                        ? null
                        : "would be rounded: the column holds whole minutes.";
            case "datetime" ->
                (values, row) -> Set.of(0, 3, 7).contains(((TimeVector) values).nanos(row) / 1_000_000 % 10)
                        ? null
                        : "would be rounded: the column's milliseconds end in 0, 3 or 7.";
            case "binary" -> Checks.bytes(column.precision());
            default -> null;
        };
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND CAST(CAST(" + (column.kind() == SqlType.CHAR ? "RTRIM(%1$s)" : "%1$s")
                + " AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(CAST(%3$s AS NVARCHAR(MAX)) AS VARBINARY(MAX))";
    }

    @Override
    String textType(int bytes) {
        return bytes > 4000 ? "NVARCHAR(MAX)" : "NVARCHAR(4000)";
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return switch (type) {
            case BOOLEAN -> "BIT";
            case DATE -> "DATE";
            default -> places > 7 ? null : type == Type.INSTANT ? "DATETIMEOFFSET" : "DATETIME2";
        };
    }
}
