package io.keyhit.dynamic;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.lookup.Inquiry;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.lookup.Returned;
import io.keyhit.step.Settler;
import java.util.Arrays;
import java.util.function.Supplier;

/** A connected lookup whose rows change its cache. The changes are made in the rows' order, and all else in parallel. */
public final class DynamicStep implements Operator {
    private static final Vector FLAGS = eachFlag();

    private final Lookup lookup;
    private final ChangeRules rules;
    private final Supplier<DynamicCache> cache;
    private final Settler settler;
    private final Operator next;
    private final Turns turns = new Turns();

    /** The cache is asked for once it has been loaded. */
    public DynamicStep(Lookup lookup, ChangeRules rules, Supplier<DynamicCache> cache, Settler settler, Operator next) {
        this.lookup = lookup;
        this.rules = rules;
        this.cache = cache;
        this.settler = settler;
        this.next = next;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        long start = System.nanoTime();
        DynamicCache rows = cache.get();
        Inquiry inquiry = new Inquiry(lookup, batch, batch.rows(), lane);
        BatchChange change = new BatchChange(rules, rows, inquiry);
        // Only the changes need the rows' order, so one thread makes them while another finds its keys.
        turns.await(lane);
        synchronized (rows) {
            change.apply();
        }
        turns.passAfter(batch, lane);
        byte[] flags = change.flags();
        Selection answered = batch.rows().marked(flags, BatchChange.INSERTED, false);
        lookup.verdicts().apply(inquiry, answered);
        LookupCounters counters = lookup.verdicts().counters();
        counters.addChanges(
                batch.rows().count() - answered.count(),
                answered.marked(flags, BatchChange.UPDATED, true).count());
        Batch widened =
                batch.append(returned(change, inquiry, rows.codec(), batch)).append(numbers(flags));
        counters.addTime(System.nanoTime() - start);
        settler.pass(widened, lane, next);
    }

    private Vector[] returned(BatchChange change, Inquiry inquiry, RowCodec codec, Batch batch) {
        byte[] answered = new byte[batch.size()];
        byte[] found = new byte[batch.size()];
        for (int row = 0; row < found.length; row++) {
            answered[row] = (byte) (change.results().has(row) ? 1 : 0);
            found[row] = (byte) (inquiry.states()[row] > 0 ? 1 : 0);
        }
        Vector[] stored = new Vector[codec.width()];
        for (Returned column : lookup.returned()) {
            if (codec.stored().has(column.position())) {
                stored[codec.place(column.position())] =
                        codec.decode(change.results().block(), column.position());
            }
        }
        return lookup.columns(stored, answered, found, batch, batch.sound(batch.rows()));
    }

    private static Vector numbers(byte[] flags) {
        int[] values = new int[flags.length];
        Arrays.setAll(values, row -> flags[row]);
        return FLAGS.take(values, values.length);
    }

    private static Vector eachFlag() {
        NumberVector numbers = new NumberVector(BatchChange.UPDATED + 1);
        for (int flag = 0; flag <= BatchChange.UPDATED; flag++) {
            numbers.set(flag, flag, 0);
        }
        numbers.setWritten(numbers.formatted(Selection.all(BatchChange.UPDATED + 1)));
        return numbers;
    }

    @Override
    public void finish() {
        next.finish();
    }
}
