package io.keyhit.table.jdbc.load;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.SqlValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way to a table.
 *
 * @param numbers gives each one's number in the source, for messages
 */
record Rows(List<Vector> columns, Selection selected, IntToLongFunction numbers) {
    /** One of them. */
    record Row(Rows rows, int index) {
        long number() {
            return rows.numbers.applyAsLong(index);
        }

        Vector column(int position) {
            return rows.columns.get(position);
        }

        /** What to bind for the value at a position, which is of one class for each kind of column. */
        @Nullable
        Object value(int position, SqlColumn column) {
            Vector values = column(position);
            if (values.isNull(index)) {
                return null;
            }
            if (values instanceof NumberVector numbers) {
                BigDecimal number = numbers.decimal(index);
                return switch (column.kind()) {
                    case INTEGER -> (Object) number.longValueExact();
                    case DOUBLE -> (Object) number.doubleValue();
                    // Drivers send a float as the double with its shortest digits, which the column's value does not
                    // equal.
                    case FLOAT -> (Object) (double) number.floatValue();
                    default -> number.scale() < 0 ? number.setScale(0) : number;
                };
            }
            Object value = SqlValues.of(values, index, column.kind().type());
            return value instanceof String text
                    ? column.kind() == SqlType.BINARY ? HexFormat.of().parseHex(text) : unpadded(text, column)
                    : value;
        }
    }

    static Rows of(Batch batch) {
        return new Rows(List.of(batch.columns()), batch.rows(), batch.origin()::rowNumber);
    }

    static String unpadded(String text, SqlColumn column) {
        return column.kind() == SqlType.CHAR ? StringUtils.stripEnd(text, " ") : text;
    }

    List<Row> each() {
        return IntStream.range(0, selected.count())
                .mapToObj(i -> new Row(this, selected.row(i)))
                .toList();
    }

    Rows select(Selection other) {
        return new Rows(columns, other, numbers);
    }

    /** The rows for a new table, which has a column of text wherever no other type would do. */
    Rows spelledFor(List<SqlColumn> destination) {
        List<Vector> spelled = new ArrayList<>(columns);
        for (int i = 0; i < spelled.size(); i++) {
            if (destination.get(i).kind().type().isText()) {
                spelled.set(i, columns.get(i).text(selected));
            }
        }
        return new Rows(spelled, selected, numbers);
    }
}
