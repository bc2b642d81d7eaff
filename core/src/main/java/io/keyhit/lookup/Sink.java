package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;

/** Takes the batches of a reference, like an operator. It leaves bad rows out, with their errors on the batch. */
public interface Sink {
    void add(Batch batch, Lane lane);

    /** For rows whose errors do not matter, or that are known to have none. */
    static Operator asOperator(Sink sink) {
        return new Operator() {
            @Override
            public void push(Batch batch, Lane lane) {
                sink.add(batch, lane);
            }

            @Override
            public void finish() {}
        };
    }
}
