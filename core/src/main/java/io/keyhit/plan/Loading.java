package io.keyhit.plan;

import io.keyhit.job.Strategy;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.UseBinder;
import io.keyhit.step.Room;
import io.keyhit.strategy.Gatherer;
import java.util.ArrayList;
import java.util.List;

/** Does all that has to be done before the source's first row goes its way. */
record Loading(List<LookupPlan> lookups, Rehearsal rehearsal, Room room) {
    /** Loads all at the same time, except that each waits for those that it needs. */
    void load(List<LookupPlan> wanted) {
        List<LookupPlan> waiting = new ArrayList<>(wanted);
        while (!waiting.isEmpty()) {
            List<LookupPlan> ready = new ArrayList<>(waiting);
            for (LookupPlan other : waiting) {
                ready.removeIf(lookup -> lookup.needs(other));
            }
            room.workers().forEach(ready.size(), index -> ready.get(index).load());
            waiting.removeAll(ready);
        }
    }

    /** Rehearses the steps that are still without a server, in order, since each may depend on those before. */
    void rehearse() {
        for (Pipeline.Applied step : rehearsal.main().applied()) {
            UseBinder.Use use = step.use();
            for (LookupPlan lookup : lookups) {
                if (use != null && lookup.awaitsRehearsal(use.site())) {
                    rehearsal.source().makeRepeatable(room.scratch());
                    lookup.rehearse(use, gatherer -> rehearse(step, gatherer));
                }
            }
        }
        lookups.forEach(LookupPlan::rewind);
    }

    private void rehearse(Pipeline.Applied step, Gatherer gatherer) {
        for (LookupPlan lookup : lookups) {
            if (lookup.strategy() == Strategy.MERGE) {
                lookup.table().makeRepeatable(room.scratch());
            }
            lookup.rewind();
        }
        rehearsal.run(step, gatherer);
        lookups.forEach(LookupPlan::forgetProbes);
    }
}
