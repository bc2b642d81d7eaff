package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.sql.Connection;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** Oracle. */
final class OracleLoads extends LoadDialect {
    private static final int FLOATING_SCALE = -127;

    OracleLoads() {
        super(Trait.SAVEPOINTS, Trait.WRITES_BESIDE_READERS);
    }

    /** A savepoint lasts as long as its transaction. */
    @Override
    void release(Connection connection, Savepoint savepoint) {}

    @Override
    void checkDeferred(Statements statements) {
        statements.execute(Sql.of("SET CONSTRAINTS ALL IMMEDIATE"));
    }

    @Override
    int places(SqlColumn column) {
        return column.scale() == FLOATING_SCALE ? ANY : super.places(column);
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return column.kind() == SqlType.DECIMAL ? Checks.digits(38) : null;
    }

    @Override
    String textType(int bytes) {
        return bytes > 4000 ? "CLOB" : "VARCHAR2(4000)";
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "NUMBER(19)" : values.digits() > 38 ? null : "NUMBER";
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return type == Type.BOOLEAN ? null : super.otherType(type, places);
    }
}
