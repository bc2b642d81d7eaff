package io.keyhit.table.jdbc.load;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Product;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQL Server. */
final class SqlServerLoads extends LoadDialect {

    SqlServerLoads() {
        super(Trait.SAVEPOINTS, Trait.ROLLS_BACK_DEFINITIONS, Trait.LARGE_COUNTS);
    }

    /** A savepoint lasts as long as its transaction. */
    @Override
    void release(Connection connection, Savepoint savepoint) {}

    /** Counts of rows must come back, whatever the server's default. */
    @Override
    void begin(Statements statements) throws SQLException {
        try (Statement statement = statements.session().connection().createStatement()) {
            statement.execute("SET NOCOUNT OFF; SET ANSI_WARNINGS ON");
        }
        // Batches of inserts become bulk copies, which would by default skip what an INSERT does.
        if (Product.SQL_SERVER.driverIsOnClassPath()
                && statements.session().connection() instanceof SQLServerConnection server) {
            server.setUseBulkCopyForBatchInsert(true);
            server.setBulkCopyForBatchInsertCheckConstraints(true);
            server.setBulkCopyForBatchInsertFireTriggers(true);
            server.setBulkCopyForBatchInsertKeepNulls(true);
            server.setBulkCopyForBatchInsertKeepIdentity(true);
        }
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
            default -> null;
        };
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND CAST(CAST(" + (column.kind() == SqlType.CHAR ? "RTRIM(%1$s)" : "%1$s")
                + " AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = CAST(CAST(%2$s AS NVARCHAR(MAX)) AS VARBINARY(MAX))";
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
