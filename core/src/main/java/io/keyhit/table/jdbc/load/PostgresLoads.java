package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Product;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL. */
final class PostgresLoads extends LoadDialect {
    private static final boolean HAS_DRIVER = Product.POSTGRESQL.driverIsOnClassPath();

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
        Sql plainTable = Sql.value(table)
                .between(
                        "SELECT COUNT(*) FROM pg_class WHERE oid = CAST(",
                        " AS regclass) AND relkind IN ('r', 'p') AND NOT relhasrules AND NOT row_security_active(oid)");
        return HAS_DRIVER
                        && statements.session().connection() instanceof PGConnection
                        && statements.number(plainTable) == 1
                ? new Copy(statements, table, columns)
                : super.inserts(statements, table, columns);
    }

    @Override
    int nullType(SqlColumn column) {
        return Types.OTHER;
    }

    @Override
    int places(SqlColumn column) {
        return column.typeName().equals("money") ? 2 : super.places(column);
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
