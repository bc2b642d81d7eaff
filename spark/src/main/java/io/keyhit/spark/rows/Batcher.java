package io.keyhit.spark.rows;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Makes batches of Spark's rows. One thread uses it. */
public final class Batcher {
    private static final int MOST_BYTES = 1 << 20;

    /**
     * Where a table's column is in Spark's rows.
     *
     * @param field -1 if it is not read
     * @param strict whether a value that Keyhit cannot compute with makes a bad row
     */
    public record Field(String name, DataType type, int field, boolean strict) implements Serializable {}

    private final List<Field> fields;
    private final FieldReader[] readers;
    private final int numberField;
    private final String place;
    private long taken;

    /** The rows are numbered as they come if {@code numberField} is -1. Messages say that they are in {@code place}. */
    public Batcher(List<Field> fields, int numberField, String place) {
        this.fields = fields;
        this.numberField = numberField;
        this.place = place;
        this.readers = fields.stream()
                .map(each -> new FieldReader(each.type(), each.field(), each.strict()))
                .toArray(FieldReader[]::new);
    }

    /** Takes up to {@code size} rows. */
    public Batch take(Iterator<InternalRow> from, int size) {
        for (FieldReader reader : readers) {
            reader.start(size);
        }
        long[] numbers = new long[size];
        Map<Integer, RowError> errors = new HashMap<>();
        int count = 0;
        for (long bytes = 0; count < size && bytes < MOST_BYTES && from.hasNext(); count++) {
            InternalRow row = from.next();
            numbers[count] = numberField < 0 ? ++taken : row.getLong(numberField);
            bytes = 0;
            for (int i = 0; i < readers.length; i++) {
                String problem = fields.get(i).field() < 0 ? null : readers[i].read(row, count);
                if (problem != null) {
                    errors.putIfAbsent(count, RowError.badValue(fields.get(i).name(), () -> problem));
                }
                bytes += readers[i].bytes();
            }
        }
        Selection rows = new Selection(Selection.identity(size), count, size);
        Vector[] columns = new Vector[readers.length];
        Arrays.setAll(columns, i -> readers[i].finish(rows));
        Batch batch = new Batch(columns, rows, new Origin(columns, row -> numbers[row], row -> place), true);
        errors.forEach(batch::fail);
        return batch;
    }

    /** All of some rows, in batches of up to {@code size}. */
    public Iterator<Batch> all(Iterator<InternalRow> from, int size) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return from.hasNext();
            }

            @Override
            public Batch next() {
                return take(from, size);
            }
        };
    }
}
