package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import org.jspecify.annotations.Nullable;

/** Db2. */
final class Db2Loads extends LoadDialect {

    Db2Loads() {
        super(Trait.SAVEPOINTS, Trait.ROLLS_BACK_DEFINITIONS);
    }

    @Override
    int places(SqlColumn column) {
        return column.typeName().equals("decfloat") ? ANY : super.places(column);
    }

    @Override
    Checks.@Nullable Check check(SqlColumn column) {
        return column.typeName().equals("decfloat") ? Checks.digits(column.precision()) : null;
    }

    /** Its {@code =} ignores trailing spaces. */
    @Override
    String textEquality(SqlColumn column) {
        return column.kind() == SqlType.CHAR
                ? super.textEquality(column)
                : "%1$s = %2$s AND LENGTH(%1$s) = LENGTH(CAST(%3$s AS VARCHAR(32672)))";
    }

    @Override
    String textType(int bytes) {
        return bytes > 4000 ? "CLOB(2G)" : super.textType(bytes);
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : decimalType(values, 31);
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return type == Type.INSTANT ? null : super.otherType(type, places);
    }
}
