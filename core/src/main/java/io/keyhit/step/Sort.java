package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Origin;
import io.keyhit.data.Type;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyPart;
import io.keyhit.index.Keys;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import io.keyhit.index.SortedRows;
import io.keyhit.index.SortedRuns;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds all rows, then hands them on in the order of their keys. Past its allowance it writes sorted runs to the disk, and merges those. */
public final class Sort implements Operator {
    private final String table;
    private final List<Type> types;
    private final List<KeyPart> order;
    private final Room room;
    private final Turns turns = new Turns();
    private final Operator next;
    private @Nullable SortedRuns runs;
    private SortedRows rows;

    /** The batches have columns of these types, then one for each part of the key. Messages say that the rows are of {@code table}. */
    public Sort(String table, List<Type> types, List<KeyPart> order, Room room, Operator next) {
        this.table = table;
        this.types = types;
        this.order = order;
        this.room = room;
        this.next = next;
        this.rows = newRows();
    }

    private SortedRows newRows() {
        return new SortedRows(new RowStore(new Pages(MemoryBudget.ofHeap(), 1, "the sort"), types));
    }

    @Override
    public void push(Batch batch, Lane lane) {
        int width = types.size();
        Keys keys = KeyEncoder.encode(
                Arrays.copyOfRange(batch.columns(), width, width + order.size()), order, batch.rows());
        long[] numbers = new long[batch.rows().count()];
        Arrays.setAll(numbers, i -> batch.origin().rowNumber(batch.rows().row(i)));
        turns.await(lane);
        if (rows.isFull(room.allowance())) {
            runs = runs == null ? new SortedRuns(room.scratch(), types) : runs;
            runs.add(rows);
            rows = newRows();
        }
        rows.add(rows.store().store(keys, Arrays.copyOf(batch.columns(), width), batch.rows()), numbers);
        turns.passAfter(batch, lane);
    }

    @Override
    public void finish() {
        SortedRows held = rows;
        rows = newRows();
        if (runs == null) {
            room.workers()
                    .scan(
                            Chunks.of(
                                    held.sort(),
                                    held.store().rowsABatch(),
                                    (from, count) -> new Origin(
                                            held.rows(from, count), row -> held.rowNumber(from + row), row -> table)),
                            next);
        } else {
            runs.add(held);
            held.store().pages().release();
            room.workers().scan(runs.merged(table), next);
            runs.close();
        }
    }
}
