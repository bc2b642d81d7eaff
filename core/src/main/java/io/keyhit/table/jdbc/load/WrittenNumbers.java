package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.table.jdbc.SqlColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The least and the greatest whole number that a load has written to each column, which a {@link Counter} must get past. */
final class WrittenNumbers {
    private static final BigDecimal LEAST = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private final List<SqlColumn> columns;
    private final long[] least;
    private final long[] greatest;

    WrittenNumbers(List<SqlColumn> columns) {
        this.columns = columns;
        this.least = new long[columns.size()];
        this.greatest = new long[columns.size()];
        Arrays.fill(least, Long.MAX_VALUE);
        Arrays.fill(greatest, Long.MIN_VALUE);
    }

    void add(Rows rows) {
        for (int position = 0; position < columns.size(); position++) {
            if (rows.columns().get(position) instanceof NumberVector numbers) {
                add(position, numbers, numbers.notNull(rows.selected()));
            }
        }
    }

    private void add(int position, NumberVector numbers, Selection rows) {
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            long whole =
                    numbers.isSmall(row) && numbers.scale(row) >= 0 && numbers.scale(row) <= NumberVector.SMALL_DIGITS
                            ? numbers.unscaled(row) / NumberVector.powerOfTen(numbers.scale(row))
                            : numbers.decimal(row).max(LEAST).min(GREATEST).longValue();
            least[position] = Math.min(least[position], whole);
            greatest[position] = Math.max(greatest[position], whole);
        }
    }

    /** For rows that the database has made itself, whose numbers may be any. */
    void addUnseen() {
        Arrays.fill(least, Long.MIN_VALUE);
        Arrays.fill(greatest, Long.MAX_VALUE);
    }

    /** The columns that have got a number. */
    List<SqlColumn> columns() {
        return IntStream.range(0, columns.size())
                .filter(position -> least[position] <= greatest[position]
                        && columns.get(position).kind().type().isNumber())
                .mapToObj(columns::get)
                .toList();
    }

    /** The one of those that a catalog calls so. */
    Optional<SqlColumn> column(@Nullable String name) {
        return columns().stream().filter(column -> column.name().equals(name)).findFirst();
    }

    BigInteger furthest(SqlColumn column, boolean ascending) {
        return BigInteger.valueOf((ascending ? greatest : least)[columns.indexOf(column)]);
    }
}
