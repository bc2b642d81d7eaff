package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import org.jspecify.annotations.Nullable;

/** H2. */
final class H2Loads extends LoadDialect {

    H2Loads() {
        super(Trait.SAVEPOINTS, Trait.WRITES_BESIDE_READERS);
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND STRINGTOUTF8(" + (column.kind() == SqlType.CHAR ? "RTRIM(%1$s)" : "%1$s")
                + ") = STRINGTOUTF8(%2$s)";
    }

    @Override
    String rename(String table, TableName name, Database database) {
        return "ALTER TABLE " + table + " RENAME TO " + name.sql();
    }

    @Override
    String textType(int bytes) {
        return "VARCHAR";
    }

    @Override
    @Nullable
    String numberType(Extent values) {
        return values.isLongs() ? "BIGINT" : decimalType(values, 100_000);
    }
}
