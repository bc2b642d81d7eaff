package io.keyhit.table.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What numbers the rows that get no value in a serial or identity column. Some databases leave it behind when rows bring their own
 * numbers, and would give those out again.
 *
 * @param next the number that it gives next
 * @param last the number at which it ends
 */
record Counter(SqlColumn column, BigInteger next, BigInteger step, BigInteger last) {
    /** From the numbers as a catalog gives them. */
    static Counter of(SqlColumn column, @Nullable String next, @Nullable String step, @Nullable String last) {
        return new Counter(
                column,
                new BigInteger(requireNonNull(next)),
                new BigInteger(requireNonNull(step)),
                new BigInteger(requireNonNull(last)));
    }

    /** The last of its own numbers that it must skip to be past those in the table, or null if it is past them. */
    @Nullable
    BigInteger lastToSkip(Statements statements, String table) {
        if (last.subtract(next).signum() == -step.signum()) {
            return null;
        }
        String name = statements.database().quote(column.name());
        String furthest = statements
                .rows(Sql.of("SELECT " + (step.signum() > 0 ? "MAX(" : "MIN(") + name + ") FROM " + table + " WHERE "
                        + name + " BETWEEN " + next.min(last) + " AND " + next.max(last)))
                .getFirst()
                .getFirst();
        return furthest == null
                ? null
                : next.add(new BigDecimal(furthest)
                        .toBigInteger()
                        .subtract(next)
                        .divide(step)
                        .multiply(step));
    }

    /** Tells the user of a counter that the run cannot advance. */
    static void warn(TargetTable table, SqlColumn column, String fix) {
        table.database()
                .messages()
                .warning(table + " numbers its column " + column.name()
                        + " itself, and may give out again the numbers that this run writes there. " + fix);
    }
}
