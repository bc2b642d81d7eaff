package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;

/** Takes the batches of a reference, like an operator. It leaves bad rows out, with their errors on the batch. */
public interface Sink {
    void add(Batch batch, Lane lane);
}
