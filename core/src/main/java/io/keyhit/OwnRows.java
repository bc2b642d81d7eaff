package io.keyhit;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Chunks;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Sample;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** A program's own rows as a table. Each column has the type of its first value that is not null. */
final class OwnRows implements io.keyhit.table.Table {
    static final String NAME = "the program's rows";
    private static final int ROWS_A_CHUNK = 1024;

    private final Iterable<? extends List<?>> rows;
    private final Conversions conversions;
    private final Schema schema;

    OwnRows(List<String> names, Iterable<? extends List<?>> rows, Conversions conversions) {
        this.rows = rows;
        this.conversions = conversions;
        List<List<?>> first = take(rows.iterator(), Sample.ROWS, names.size(), 0);
        requireSameStart(first, take(rows.iterator(), Math.min(first.size(), ROWS_A_CHUNK), names.size(), 0));
        List<Sample> samples = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            int index = columns.size();
            List<?> values = first.stream()
                    .map(row -> row.get(index))
                    .filter(Objects::nonNull)
                    .toList();
            Type type = values.isEmpty() ? Type.UNTYPED : JavaValues.typeOf(values.get(0));
            if (type == Type.UNTYPED) {
                samples.add(Sample.of(
                        values.stream().map(JavaValues::text).toList(),
                        first.size() < Sample.ROWS,
                        NAME,
                        name,
                        '.',
                        samples));
                columns.add(new Column(name, type, List.of(samples.get(samples.size() - 1))));
            } else {
                // A later value may have a fraction.
                columns.add(new Column(name, type.isNumber() ? Type.NUMBER : type));
            }
        }
        this.schema = new Schema(columns);
    }

    /** A cursor would otherwise lose the rows that were sampled. */
    private static void requireSameStart(List<List<?>> first, List<List<?>> again) {
        if (!spelled(again).equals(spelled(first.subList(0, Math.min(first.size(), ROWS_A_CHUNK))))) {
            throw KeyhitException.job(
                    NAME
                            + " are not the same when they are iterated again. Give a collection, or an Iterable whose iterators each start at the first row.");
        }
    }

    private static List<String> spelled(List<List<?>> rows) {
        return rows.stream()
                .flatMap(List::stream)
                .map(value -> value == null ? "" : JavaValues.text(value))
                .toList();
    }

    private static List<List<?>> take(Iterator<? extends List<?>> from, int most, int width, long before) {
        List<List<?>> taken = new ArrayList<>();
        while (taken.size() < most && from.hasNext()) {
            // The program may use one list for all rows.
            List<?> row = Arrays.asList(from.next().toArray());
            taken.add(row);
            if (row.size() != width) {
                throw KeyhitException.data(NAME + ", row " + (before + taken.size()) + ": the row has "
                        + Wording.count(row.size(), "value") + ", but the table has " + Wording.count(width, "column")
                        + ".");
            }
        }
        return taken;
    }

    @Override
    public Chunks scan() {
        Iterator<? extends List<?>> rest = rows.iterator();
        AtomicLong count = new AtomicLong();
        return lane -> {
            List<List<?>> chunk = take(rest, ROWS_A_CHUNK, schema.size(), count.get());
            long first = count.getAndAdd(chunk.size()) + 1;
            return chunk.isEmpty() ? null : () -> decode(chunk, first);
        };
    }

    private Batch decode(List<List<?>> chunk, long firstRow) {
        Vector[] texts = new Vector[schema.size()];
        Arrays.setAll(
                texts,
                column -> JavaValues.column(
                        NAME,
                        schema.column(column).name(),
                        firstRow,
                        chunk.size(),
                        row -> chunk.get(row).get(column)));
        Vector[] typed = texts.clone();
        Batch batch = new Batch(typed, Selection.all(chunk.size()), new Origin(texts, firstRow, row -> NAME), true);
        for (int i = 0; i < typed.length; i++) {
            Column column = schema.column(i);
            if (!column.type().isText()) {
                typed[i] = conversions
                        .fromText(List.of(), column.type(), null)
                        .apply(
                                texts[i],
                                batch.rows(),
                                (row, problem) -> batch.fail(row, RowError.badValue(column.name(), problem)));
            }
            if (typed[i] instanceof TimeVector times) {
                times.setWritten(null);
            }
        }
        return batch;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public long estimatedRows() {
        return rows instanceof Collection<?> all ? all.size() : -1;
    }

    @Override
    public void close() {}
}
