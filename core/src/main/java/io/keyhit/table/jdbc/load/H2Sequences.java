package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.TableName;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Advances H2's identity columns, and the sequences that defaults name. Neither commits, and a rollback undoes neither. */
final class H2Sequences {
    /** The names are in capitals, which every setting of H2 reads. */
    private static final String OF_TABLE = """
            SELECT COLUMN_NAME, COALESCE(IDENTITY_BASE, BASE_VALUE), COALESCE(IDENTITY_INCREMENT, INCREMENT),
              CASE WHEN COALESCE(IDENTITY_INCREMENT, INCREMENT) > 0 THEN COALESCE(IDENTITY_MAXIMUM, MAXIMUM_VALUE)
                ELSE COALESCE(IDENTITY_MINIMUM, MINIMUM_VALUE) END,
              QUOTE_IDENT(SEQUENCE_SCHEMA) || '.' || QUOTE_IDENT(SEQUENCE_NAME)
            FROM INFORMATION_SCHEMA.COLUMNS LEFT JOIN INFORMATION_SCHEMA.SEQUENCES
              ON COLUMN_DEFAULT = 'NEXT VALUE FOR ' || QUOTE_IDENT(SEQUENCE_SCHEMA) || '.' || QUOTE_IDENT(SEQUENCE_NAME)
            WHERE COALESCE(IDENTITY_BASE, BASE_VALUE) IS NOT NULL AND TABLE_SCHEMA =\s""";

    private H2Sequences() {}

    static void advance(Statements statements, TargetTable table, WrittenNumbers written) {
        if (written.columns().isEmpty()) {
            return;
        }
        TableName name = TableName.of(table.sql(), statements.database());
        Sql counters = (name.schema() == null ? Sql.of("CURRENT_SCHEMA") : Sql.value(name.schema()))
                .between(OF_TABLE, " AND TABLE_NAME = ")
                .plus(Sql.value(name.own()));
        for (List<@Nullable String> row : statements.rows(counters)) {
            written.column(row.getFirst()).ifPresent(column -> {
                Counter counter = Counter.of(column, row.get(1), row.get(2), row.get(3));
                BigInteger skipped = counter.lastToSkip(statements, table, written);
                if (skipped != null) {
                    String owner = row.get(4) != null
                            ? "SEQUENCE " + row.get(4)
                            : "TABLE " + table.sql() + " ALTER COLUMN "
                                    + statements.database().quote(column.name());
                    counter.advanceBy(
                            "ALTER " + owner + " RESTART WITH " + skipped.add(counter.step()), statements, table);
                }
            });
        }
    }
}
