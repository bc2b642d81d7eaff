package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.flow.Workers;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyPart;
import io.keyhit.index.Keys;
import io.keyhit.index.RowStore;
import io.keyhit.index.SortedRows;
import java.util.Arrays;
import java.util.List;

/** Holds all rows, then hands them on in the order of their keys. */
public final class Sort implements Operator {
    private final String table;
    private final int width;
    private final List<KeyPart> order;
    private final RowStore store;
    private final SortedRows rows;

    private final Turns turns = new Turns();
    private final Workers workers;
    private final Operator next;

    /**
     * The batches have the store's {@code width} columns, then one for each part of the key. Messages say that the rows
     * are of {@code table}.
     */
    public Sort(String table, RowStore store, int width, List<KeyPart> order, Workers workers, Operator next) {
        this.table = table;
        this.width = width;
        this.order = order;
        this.store = store;
        this.rows = new SortedRows(store);

        this.workers = workers;
        this.next = next;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        Keys keys = KeyEncoder.encode(
                Arrays.copyOfRange(batch.columns(), width, width + order.size()), order, batch.rows());
        long[] addresses = store.store(keys, Arrays.copyOf(batch.columns(), width), batch.rows());
        long[] numbers = new long[addresses.length];
        Arrays.setAll(numbers, i -> batch.origin().rowNumber(batch.rows().row(i)));
        turns.await(lane);
        rows.add(addresses, numbers);
        turns.passAfter(batch, lane);
    }

    @Override
    public void finish() {
        workers.scan(Chunks.of(rows.sort(), store.rowsABatch(), this::read), next);
        store.pages().release();
    }

    private Origin read(int from, int count) {
        return new Origin(rows.rows(from, count), row -> rows.rowNumber(from + row), row -> table);
    }
}
