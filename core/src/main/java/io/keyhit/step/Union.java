package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Hands on its rows, and then another table's, whose chunks are numbered as if they were of the same scan. */
public final class Union implements Operator {
    private final Consumer<Operator> other;
    private final Tally tally;
    private final Operator next;
    private final AtomicLong chunks = new AtomicLong();

    /** {@code other} pushes the further rows, with the same columns, through an operator and finishes it. */
    public Union(Consumer<Operator> other, Tally tally, Operator next) {
        this.other = other;
        this.tally = tally;
        this.next = next;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        chunks.accumulateAndGet(lane.chunk() + 1, Math::max);
        next.push(batch, lane);
    }

    @Override
    public void finish() {
        long before = chunks.get();
        other.accept(new Step(next) {
            @Override
            public void push(Batch batch, Lane lane) {
                tally.add(Tally.Event.ADDED, batch.rows().count());
                this.next.push(batch, lane.after(before));
            }
        });
    }
}
