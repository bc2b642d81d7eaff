package io.keyhit.table.jdbc.load;

import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The limits that {@link Checks} holds a column to, for those who check them in SQL.
 *
 * @param places the most decimal places of a number or of a time's seconds; null if there is no limit
 * @param range null if it is no column of exact numbers, or has no limit
 */
public record Capacity(@Nullable Integer places, @Nullable Range range) {
    /** Both ends are in it. */
    public record Range(BigDecimal least, BigDecimal most) {
        public boolean contains(BigDecimal number) {
            return least.compareTo(number) <= 0 && number.compareTo(most) <= 0;
        }
    }

    public static Capacity of(SqlColumn column, Database database) {
        LoadDialect dialect = LoadDialect.of(database);
        if (column.kind() == SqlType.INTEGER) {
            int bits = dialect.bits(column);
            boolean unsigned = dialect.isUnsigned(column);
            long most = Checks.mostInteger(bits, unsigned);
            return new Capacity(0, new Range(BigDecimal.valueOf(unsigned ? 0 : -most - 1), BigDecimal.valueOf(most)));
        }
        int places = dialect.places(column);
        if (places == LoadDialect.ANY || !column.kind().type().isNumber()) {
            return new Capacity(places == LoadDialect.ANY ? null : places, null);
        }
        BigDecimal most =
                BigDecimal.TEN.pow(column.precision()).subtract(BigDecimal.ONE).movePointLeft(places);
        return new Capacity(places, new Range(most.negate(), most));
    }
}
