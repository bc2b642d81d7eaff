package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a reference file with a dynamic cache's changes made to them, and its new rows after them. */
public final class FileRewrite implements Chunks {
    private static final int ROWS_AT_ONCE = 1024;

    private final Chunks file;
    private final Set<Integer> changeable;
    private final Changes.Rows changed;
    private final Map<Long, Integer> changedByRowNumber = new HashMap<>();
    private final Chunks added;

    private boolean ended;

    /** The cache's rows have the file's {@code width} columns, and after those their number in it. */
    public FileRewrite(Chunks file, int width, Changes changes, Set<Integer> changeable) {
        this.file = file;
        this.changeable = changeable;
        this.changed = changes.changed();
        for (int from = 0; from < changed.count(); from += ROWS_AT_ONCE) {
            int count = Math.min(ROWS_AT_ONCE, changed.count() - from);
            NumberVector numbers = (NumberVector) changed.read(from, count).column(width);
            for (int i = 0; i < count; i++) {
                changedByRowNumber.put(numbers.unscaled(i), from + i);
            }
        }
        Changes.Rows rows = changes.addedAndCopied();
        this.added = Chunks.of(
                rows.count(),
                ROWS_AT_ONCE,
                (from, count) -> new Origin(
                        Arrays.copyOf(rows.read(from, count).columns(), width), from + 1L, row -> "the new rows"));
    }

    @Override
    public @Nullable Chunk next(Lane lane) {
        Chunk chunk = ended ? null : file.next(lane);
        ended = chunk == null;
        return chunk == null ? added.next(lane) : () -> change(chunk.decode());
    }

    private Batch change(Batch batch) {
        Origin origin = batch.origin();
        // As they were read, with the texts that stand for NULL.
        Vector[] columns = origin.columns().clone();
        Selection rows = batch.rows().where(row -> changedByRowNumber.containsKey(origin.rowNumber(row)));
        if (rows.isEmpty()) {
            return batch.withColumns(columns);
        }
        int[] indexes = new int[rows.count()];
        int[] spread = new int[batch.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = requireNonNull(changedByRowNumber.get(origin.rowNumber(rows.row(i))));
            spread[rows.row(i)] = i;
        }
        Batch now = changed.read(indexes, indexes.length);
        for (int position : changeable) {
            Vector before = batch.column(position);
            Vector after = now.column(position).take(spread, spread.length);
            columns[position] = Vectors.merge(
                    Type.TEXT,
                    List.of(columns[position], after),
                    List.of(batch.rows(), rows.where(row -> !before.isNull(row) || !after.isNull(row))),
                    batch.size());
        }
        return batch.withColumns(columns);
    }
}
