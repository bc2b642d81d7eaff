package io.keyhit.step;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Gathers the rows that any step rejects from a chunk, and writes them in source order when the chunk is done. */
public final class Rejects {
    private record Reject(int[] position, String step, String reason) {}

    private static final int MOST_HELD = 8192;

    /** Where the rejects of the pass that a lane belongs to go. */
    private final Supplier<AtomicReference<Operator>> target = AtomicReference::new;

    private final Supplier<List<Reject>> gathered = ArrayList::new;
    private final Tally tally;
    private final UnaryOperator<String> reasonFitter;

    public Rejects(Tally tally, UnaryOperator<String> reasonFitter) {
        this.reasonFitter = reasonFitter;
        this.tally = tally;
    }

    void add(Batch batch, int row, String step, String reason, Lane lane) {
        lane.local(gathered).add(new Reject(batch.origin().position(row), step, reasonFitter.apply(reason)));
    }

    /**
     * Writes the rejects before a row that has been through all steps, if many are held. Copies of a chunk's rows have
     * no bound, so their rejects cannot all wait for its end.
     */
    void release(Origin origin, int row, Lane lane) {
        List<Reject> rejects = lane.local(gathered);
        if (rejects.size() > MOST_HELD) {
            write(rejects, origin.position(row), origin, false, lane);
        }
    }

    private void write(List<Reject> rejects, int[] before, Origin origin, boolean endsChunk, Lane lane) {
        rejects.sort((one, other) -> Arrays.compare(one.position(), other.position()));
        int count = 0;
        while (count < rejects.size() && Arrays.compare(rejects.get(count).position(), before) < 0) {
            count++;
        }
        List<Reject> ready = rejects.subList(0, count);
        requireNonNull(lane.local(target).get())
                .push(new Batch(columnsOf(ready, origin), Selection.all(count), origin, endsChunk), lane);
        tally.add(Tally.Event.REJECTED, count);
        ready.clear();
    }

    /**
     * An operator that pushes the source's batches through {@code steps}, then what they rejected to {@code writer}.
     */
    public Operator around(Operator steps, Operator writer) {

        return new Operator() {
            @Override
            public void push(Batch batch, Lane lane) {
                lane.local(target).set(writer);
                steps.push(batch, lane);
                write(lane.local(gathered), new int[] {Integer.MAX_VALUE}, batch.origin(), true, lane);
            }

            @Override
            public void finish() {
                steps.finish();
                writer.finish();
            }
        };
    }

    private static Vector[] columnsOf(List<Reject> rejects, Origin origin) {
        int count = rejects.size();
        int[] rows = new int[count];
        NumberVector numbers = new NumberVector(count);
        TextBuilder steps = new TextBuilder(count);
        TextBuilder reasons = new TextBuilder(count);
        for (int i = 0; i < count; i++) {
            rows[i] = rejects.get(i).position()[0];
            numbers.set(i, origin.readRowNumber(rows[i]), 0);
            steps.set(i, rejects.get(i).step());
            reasons.set(i, rejects.get(i).reason());
        }
        return Batch.scratch(Vectors.take(origin.columns(), rows, count), count)
                .append(numbers, steps.build(), reasons.build())
                .columns();
    }
}
