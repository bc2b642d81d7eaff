package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.lookup.Inquiry;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.step.Rejects;
import io.keyhit.strategy.Gatherer;
import io.keyhit.table.Table;
import org.jspecify.annotations.Nullable;

/** Takes the source through the steps before a lookup, so that its strategy learns the probes. It writes and counts nothing. */
record Rehearsal(Table source, Pipeline main, @Nullable Rejects rejects, Workers workers) {
    void run(Pipeline.Applied step, Gatherer gatherer) {
        Lookup lookup = requireNonNull(step.use()).lookup();
        Operator steps = main.connectBefore(
                step,
                Sink.asOperator((batch, lane) ->
                        gatherer.gather(new Inquiry(lookup, batch, batch.rows(), lane).probes(), lane)));
        try (Chunks rows = source.scan()) {
            workers.scan(rows, rejects == null ? steps : rejects.around(steps, Operator.NOWHERE));
        } catch (KeyhitException e) {
            // The real pass meets the same row, unless a later step stops at an earlier one, which is then the one to
            // report.
            if (e.owner() != KeyhitException.Owner.DATA) {
                throw e;
            }
        }
        main.rules().tally().reset();
    }
}
