package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.lookup.Sink;
import java.util.List;

/** The end of a reference's steps: hands its rows to whatever keeps them. A bad row here stops the run. */
public final class Load implements Operator {
    private final List<? extends Sink> sinks;
    private final Settler settler;

    public Load(List<? extends Sink> sinks, Settler settler) {
        this.sinks = sinks;
        this.settler = settler;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        for (Sink sink : sinks) {
            Batch own = batch.select(batch.rows());
            sink.add(own, lane);
            settler.pass(own, lane, Operator.NOWHERE);
        }
        settler.tally().add(Tally.Event.DELIVERED, batch.rows().count());
    }

    @Override
    public void finish() {}
}
