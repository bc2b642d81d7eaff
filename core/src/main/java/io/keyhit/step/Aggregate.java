package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.flow.Workers;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyNumbers;
import io.keyhit.index.Keys;
import io.keyhit.index.Pages;
import io.keyhit.index.RowStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Merges rows into groups, and hands those on in order of first appearance: the grouping columns, then each
 * accumulator's result. Keys are encoded in parallel; groups are updated in order, which makes FIRST, LAST and ties
 * exact.
 */
public final class Aggregate implements Operator {
    /**
     * An accumulator and the positions of its columns.
     *
     * @param filter the position of its filter's column, or -1
     */
    public record Input(Accumulator accumulator, int[] values, int filter) {}

    /** What messages call the groups. */
    public static final String RESULT = "the result of the aggregate";

    private final int[] by;
    private final RowStore store;
    private final List<Input> inputs;
    private final Pages pages;
    private final KeyNumbers groups;
    private final Turns turns = new Turns();
    private final Tally tally;
    private final Workers workers;
    private final Operator next;
    private int capacity;

    /** The store is for the columns at the positions {@code by}. */
    public Aggregate(int[] by, RowStore store, List<Input> inputs, Tally tally, Workers workers, Operator next) {
        this.by = by;
        this.inputs = inputs;
        this.store = store;
        this.pages = store.pages();
        this.groups = new KeyNumbers(store);
        this.tally = tally;
        this.workers = workers;
        this.next = next;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        Selection rows = batch.rows();
        Vector[] grouping = batch.columns(by);
        Keys keys = KeyEncoder.encode(grouping, rows);
        long[] hashes = groups.hashes(keys);
        List<Accumulator.Update> updates = new ArrayList<>();
        for (Input input : inputs) {
            Vector[] values = batch.columns(input.values());
            Selection taken =
                    input.filter() < 0 ? rows : ((BooleanVector) batch.column(input.filter())).where(true, rows);
            Accumulator accumulator = input.accumulator();
            updates.add(accumulator.prepare(
                    values, accumulator.takesNull() || values.length == 0 ? taken : values[0].notNull(taken)));
        }
        tally.add(Tally.Event.MERGED, rows.count());

        turns.await(lane);
        int[] groupOfRow = groups.number(keys, hashes, grouping, rows);
        makeRoom(groups.count());
        for (Accumulator.Update update : updates) {
            pages.charge(update.apply(groupOfRow));
        }
        turns.passAfter(batch, lane);
    }

    private void makeRoom(int count) {
        if (count > capacity) {
            int larger = Math.max(count, 2 * capacity);
            for (Input input : inputs) {
                pages.charge((long) (larger - capacity) * input.accumulator().bytesAGroup());
                input.accumulator().grow(larger);
            }
            capacity = larger;
        }
    }

    @Override
    public void finish() {
        // Without grouping columns there is one group even of no rows, so that a count is 0 rather than missing.
        int count = by.length == 0 ? 1 : groups.count();
        makeRoom(count);
        tally.add(Tally.Event.ADDED, count);
        workers.scan(Chunks.of(count, store.rowsABatch(), this::read), next);
        pages.release();
    }

    private Origin read(int from, int count) {
        Vector[] columns =
                Arrays.copyOf(by.length == 0 ? new Vector[0] : groups.rows(from, count), by.length + inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            columns[by.length + i] = inputs.get(i).accumulator().results(from, count);
        }
        return new Origin(columns, from + 1L, row -> RESULT);
    }
}
