package io.keyhit.plan;

import io.keyhit.job.DynamicSpec;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Nowhere;
import io.keyhit.job.Strategy;
import io.keyhit.job.TargetSpec;
import java.util.List;

/** Makes of a job one with the same rows at each step, but no target, write-back or persistent cache. */
final class HarmlessJob {
    private HarmlessJob() {}

    static Job of(Job job) {
        return new Job(
                job.directory(),
                job.parameters(),
                job.connections(),
                job.source(),
                job.lookups().stream().map(HarmlessJob::of).toList(),
                job.steps(),
                job.targets().stream()
                        .map(target -> new TargetSpec(
                                new Nowhere(), target.when(), target.otherwise(), target.steps(), List.of()))
                        .toList(),
                null,
                job.expect(),
                job.rejectsBadRows(),
                job.timeZone());
    }

    /** No strategy changes a row. This one holds no table open, and goes to the disk if it has to. */
    private static LookupSpec of(LookupSpec lookup) {
        return new LookupSpec(
                lookup.name(),
                lookup.reference(),
                lookup.match(),
                lookup.returned(),
                lookup.defaults(),
                lookup.found(),
                lookup.condition(),
                lookup.policies(),
                lookup.orderBy(),
                lookup.nullsLow(),
                lookup.collation(),
                lookup.nullBounds(),
                lookup.warnsOfMultiple(),
                new LookupSpec.Wish(Strategy.CACHED, lookup.name().place()),
                lookup.partitioning(),
                lookup.blockingKey(),
                null,
                lookup.dynamic() == null ? null : of(lookup.dynamic()),
                lookup.written());
    }

    private static DynamicSpec of(DynamicSpec dynamic) {
        return new DynamicSpec(
                dynamic.set(),
                dynamic.omitsSet(),
                dynamic.insert(),
                dynamic.update(),
                dynamic.sequence(),
                dynamic.updateWhen(),
                dynamic.ignoreChanges(),
                dynamic.ignoreNulls(),
                dynamic.returnOld(),
                dynamic.flag(),
                dynamic.history(),
                false,
                dynamic.place());
    }
}
