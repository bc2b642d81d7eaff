package io.keyhit.flow;

import io.keyhit.data.Batch;

/**
 * A step or a target. All threads push to the same operator, each the batches of its own chunk. One that must see the
 * rows in order says so by taking {@link Turns}.
 */
public interface Operator {
    /** Takes rows and does nothing. */
    Operator NOWHERE = new Operator() {
        @Override
        public void push(Batch batch, Lane lane) {}

        @Override
        public void finish() {}
    };

    void push(Batch batch, Lane lane);

    /** Called once, after the last batch, and passed on. */
    void finish();
}
