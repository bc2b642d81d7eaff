package io.keyhit.table.jdbc.load;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.SqlColumn;
import org.jspecify.annotations.Nullable;

/** DuckDB. */
final class DuckDbLoads extends LoadDialect {

    DuckDbLoads() {
        super(Trait.WRITES_BESIDE_READERS, Trait.ROLLS_BACK_DEFINITIONS);
    }

    /** Its driver runs a batch one statement at a time, and each takes about a millisecond. */
    @Override
    int valuesAnInsert() {
        return 4096;
    }

    @Override
    int places(SqlColumn column) {
        return switch (column.typeName()) {
            case "timestamp_s" -> 0;
            case "timestamp_ms" -> 3;
            case "timestamp", "timestamp with time zone", "time", "time with time zone" -> 6;
            case "timestamp_ns" -> 9;
            default -> super.places(column);
        };
    }

    @Override
    String textEquality(SqlColumn column) {
        return "%1$s = %2$s AND ENCODE(CAST(%1$s AS VARCHAR)) = ENCODE(CAST(%2$s AS VARCHAR))";
    }

    @Override
    Staging staging() {
        return Staging.ALWAYS;
    }

    @Override
    String textType(int bytes) {
        return "VARCHAR";
    }

    @Override
    @Nullable
    String otherType(Type type, int places) {
        return places > 6 ? null : super.otherType(type, places);
    }
}
