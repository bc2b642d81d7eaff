package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import io.keyhit.step.Pardons;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import java.util.Arrays;

/** Gathers the facts of one column. Each has its own turns, so threads follow one another across a table's columns. */
final class ColumnSurvey {
    private static final int MOST_PATTERNS = 1024;

    private final Column column;
    private final ColumnType type;
    private final Turns turns = new Turns();
    private final Frequencies values;
    private final Frequencies patterns;
    private final Pardons misfits = new Pardons(true);
    private long nulls;
    private long filled;
    private long characters;
    private int shortest = Integer.MAX_VALUE;
    private int longest;

    ColumnSurvey(Column column, Conversions conversions, int capacity) {
        this.column = column;
        this.type = ColumnType.of(column, conversions);
        this.values = new Frequencies(capacity);
        this.patterns = new Frequencies(Math.min(capacity, MOST_PATTERNS));
    }

    void add(Vector vector, Batch batch, Lane lane) {
        Selection rows = vector.notNull(batch.rows());
        TextVector text = vector.text(rows);
        TextVector shapes = Patterns.of(text, rows);
        long[] valueHashes =
                vector instanceof TextVector ? hashes(text, rows) : Hashes.ofKeys(new Vector[] {vector}, rows);
        long[] shapeHashes = hashes(shapes, rows);
        int[] lengths = new int[rows.count()];
        Arrays.setAll(lengths, i -> characters(text.bytes(), text.slice(rows.row(i))));
        if (type.conversion() != null) {
            Origin origin = batch.origin();
            type.conversion()
                    .apply(
                            vector,
                            rows,
                            (row, problem) ->
                                    misfits.add(origin.rowNumber(row), () -> origin.place(row) + ": " + problem.get()));
        }
        turns.await(lane);
        values.add(valueHashes, i -> Hashes.label(text, rows.row(i)));
        patterns.add(shapeHashes, i -> shapes.string(rows.row(i)));
        nulls += batch.rows().count() - rows.count();
        filled += rows.count();
        for (int length : lengths) {
            characters += length;
            shortest = Math.min(shortest, length);
            longest = Math.max(longest, length);
        }
        turns.passAfter(batch, lane);
    }

    private static long[] hashes(TextVector text, Selection rows) {
        long[] hashes = new long[rows.count()];
        for (int i = 0; i < hashes.length; i++) {
            long slice = text.slice(rows.row(i));
            hashes[i] = Hashes.of(text.bytes(), Slice.start(slice), Slice.length(slice));
        }
        return hashes;
    }

    private static int characters(byte[] bytes, long slice) {
        int count = 0;
        for (int at = Slice.start(slice); at < Slice.end(slice); at++) {
            count += (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    Profile.ColumnFacts facts() {
        return new Profile.ColumnFacts(
                column.name(),
                type.name(),
                column.type() == Type.UNTYPED,
                type.spelling(),
                nulls,
                values.distinct().atMost(filled),
                Math.min(shortest, longest),
                longest,
                (double) characters / Math.max(1, filled),
                patterns.commonest(1),
                values.commonest(1),
                Profile.BadRows.of(misfits));
    }
}
