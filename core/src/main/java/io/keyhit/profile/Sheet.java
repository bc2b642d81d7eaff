package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.TypedTable;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table in which keys are sought: its facets, and bounded samples of its rows. */
final class Sheet {
    /** The most columns of a table that are tried as keys. */
    static final int MOST_COLUMNS = 200;

    /**
     * A row, by facet.
     *
     * @param codes the encoded values of numbers and times, which sort as those do; null for NULL and for text
     */
    record Row(long rank, long number, long[] hashes, List<byte @Nullable []> codes) {}

    private static final long[] NO_HASHES = {};
    private static final int FEWEST_ROWS = 500;
    private static final int CELLS = 1 << 19;

    private final TypedTable table;
    private final List<Facet> facets = new ArrayList<>();

    /** Of a table that is too wide, the columns whose names pass the test are tried first, then those on the left. */
    Sheet(TypedTable table, Predicate<String> promising) {
        this.table = table;
        Schema schema = table.schema();
        IntStream.range(0, schema.size())
                .boxed()
                .filter(position -> !schema.column(position).name().isBlank())
                .sorted(Comparator.comparing(
                        position -> !promising.test(schema.column(position).name())))
                .limit(MOST_COLUMNS)
                .sorted()
                .forEach(position -> facets.addAll(Facet.of(position, schema.column(position), table.conversions())));
    }

    TypedTable table() {
        return table;
    }

    List<Facet> facets() {
        return facets;
    }

    /** Shows each batch of sound rows to a reader, on any thread. */
    void scan(Consumer<Batch> reader) {
        table.scan(Sink.asOperator((batch, lane) -> reader.accept(batch)));
    }

    /** The rows of the least ranks, in that order and then the table's. The ranker gives one for each selected row. */
    List<Row> sample(int mostRows, Function<Batch, long[]> ranker) {
        int capacity = Math.max(FEWEST_ROWS, Math.min(mostRows, CELLS / Math.max(1, facets.size())));
        Least<Row> kept =
                new Least<>(capacity, Comparator.comparingLong(Row::rank).thenComparingLong(Row::number));
        scan(batch -> {
            Selection rows = batch.rows();
            long[] ranks = ranker.apply(batch);
            long[] byRow = new long[batch.size()];
            IntStream.range(0, rows.count()).forEach(i -> byRow[rows.row(i)] = ranks[i]);
            Selection admitted = rows.where(
                    row -> kept.admits(new Row(byRow[row], batch.origin().rowNumber(row), NO_HASHES, List.of())));
            List<Row> made = IntStream.range(0, admitted.count())
                    .map(admitted::row)
                    .mapToObj(row -> new Row(
                            byRow[row],
                            batch.origin().rowNumber(row),
                            new long[facets.size()],
                            new ArrayList<>(facets.size())))
                    .toList();
            for (int facet = 0; facet < facets.size(); facet++) {
                fill(made, facet, batch, admitted);
            }
            made.forEach(kept::add);
        });
        return kept.sorted();
    }

    private void fill(List<Row> rows, int index, Batch batch, Selection admitted) {
        Facet facet = facets.get(index);
        boolean isText = facet.reading().isText();
        // Only a look at every value shows that all fit.
        Vector values = facet.values(batch, isText ? admitted : batch.rows());
        long[] hashes = Facet.hashes(values, admitted);
        List<byte @Nullable []> codes = isText ? List.of() : Span.codes(values, admitted);
        for (int i = 0; i < hashes.length; i++) {
            rows.get(i).hashes()[index] = hashes[i];
            rows.get(i).codes().add(isText ? null : codes.get(i));
        }
    }
}
