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

    /**
     * The last of its own numbers that it must skip to be past those that were written, or null if it is past them. A row at its very
     * end, such as an unknown member with the greatest integer, does not count, since skipping that would use the counter up.
     */
    @Nullable
    BigInteger lastToSkip(Statements statements, TargetTable table, WrittenNumbers written) {
        boolean ascending = step.signum() > 0;
        BigInteger furthest = written.furthest(column, ascending);
        BigInteger bound = ascending ? furthest.min(last.subtract(step)) : furthest.max(last.subtract(step));
        if (bound.subtract(next).signum() == -step.signum()) {
            return null;
        }
        if (!bound.equals(furthest)) {
            String name = statements.database().quote(column.name());
            String found = statements
                    .rows(Sql.of("SELECT " + (ascending ? "MAX(" : "MIN(") + name + ") FROM " + table.sql() + " WHERE "
                            + name + " BETWEEN " + next.min(bound) + " AND " + next.max(bound)))
                    .getFirst()
                    .getFirst();
            if (found == null) {
                return null;
            }
            furthest = new BigDecimal(found).toBigInteger();
        }
        return next.add(furthest.subtract(next).divide(step).multiply(step));
    }

    /** Runs the statement that advances it, which the connection's user may have no right to. */
    void advanceBy(String statement, Statements statements, TargetTable table) {
        if (!statements.attempt(() -> statements.execute(Sql.of(statement)))) {
            warn(table, column, "Have its owner run " + statement + ".");
        }
    }

    /** Tells the user of a counter that the run cannot advance. */
    static void warn(TargetTable table, SqlColumn column, String fix) {
        table.database()
                .messages()
                .warning(table + " numbers its column " + column.name()
                        + " itself, and may give out again the numbers that this run writes there. " + fix);
    }
}
