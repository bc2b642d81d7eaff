package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Advances the sequences behind PostgreSQL's serial and identity columns. A rollback does not undo that, which only leaves a gap. */
final class PostgresSequences {
    /** A view's are those of the tables behind it. An identity's sequence depends on its column, and the default of any other column depends on its sequence. */
    private static final String OF_TABLE = """
            WITH RECURSIVE behind (id) AS (
              SELECT CAST(CAST(? AS regclass) AS oid)
              UNION SELECT refobjid FROM behind JOIN pg_rewrite r ON ev_class = id AND ev_type = '1'
                JOIN pg_depend ON classid = CAST('pg_rewrite' AS regclass) AND objid = r.oid
                  AND refclassid = CAST('pg_class' AS regclass))
            SELECT attname, CAST(seqrelid AS regclass), seqincrement, CASE WHEN seqincrement > 0 THEN seqmax ELSE seqmin END,
              has_sequence_privilege(seqrelid, 'SELECT') AND has_sequence_privilege(seqrelid, 'UPDATE')
            FROM pg_attribute JOIN pg_sequence ON seqrelid IN (
              SELECT objid FROM pg_depend WHERE classid = CAST('pg_class' AS regclass) AND refclassid = classid
                AND refobjid = attrelid AND refobjsubid = attnum AND deptype = 'i'
              UNION ALL SELECT refobjid FROM pg_attrdef d JOIN pg_depend ON classid = CAST('pg_attrdef' AS regclass) AND objid = d.oid
                WHERE adrelid = attrelid AND adnum = attnum)
            WHERE attrelid IN (SELECT id FROM behind) AND (atthasdef OR attidentity <> '')""";

    private PostgresSequences() {}

    static void advance(Statements statements, TargetTable table, WrittenNumbers written) {
        if (written.columns().isEmpty()) {
            return;
        }
        for (List<@Nullable String> sequence : statements.rows(new Sql(OF_TABLE, List.of(table.sql())))) {
            written.column(sequence.getFirst())
                    .ifPresent(column -> advance(statements, table, written, column, sequence));
        }
    }

    private static void advance(
            Statements statements,
            TargetTable table,
            WrittenNumbers written,
            SqlColumn column,
            List<@Nullable String> sequence) {
        String name = requireNonNull(sequence.get(1));
        if (!"t".equals(sequence.get(4))) {
            Counter.warn(
                    table,
                    column,
                    "To have Keyhit advance its sequence, grant the connection's user SELECT and UPDATE on " + name
                            + ".");
            return;
        }
        String step = sequence.get(2);
        String next = statements
                .rows(Sql.of("SELECT CAST(last_value AS numeric) + CASE WHEN is_called THEN " + step
                        + " ELSE 0 END FROM " + name))
                .getFirst()
                .getFirst();
        Counter counter = Counter.of(column, next, step, sequence.get(3));
        BigInteger skipped = counter.lastToSkip(statements, table, written);
        if (skipped != null) {
            // Others may have taken numbers meanwhile.
            String furthest = counter.step().signum() > 0 ? "GREATEST(" : "LEAST(";
            statements.number(Sql.value(name)
                    .between(
                            "SELECT setval(CAST(",
                            " AS regclass), " + furthest + skipped + ", last_value)) FROM " + name));
        }
    }
}
