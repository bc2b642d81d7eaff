package io.keyhit.plan;

import io.keyhit.job.Job;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.TargetSpec;
import io.keyhit.plan.bind.ColumnLists;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.pushdown.Insertion;
import io.keyhit.pushdown.Obstacle;
import io.keyhit.table.jdbc.TableName;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.value.Column;
import java.util.List;

/** Decides whether the database can write a job's rows itself, once it does the lookups. */
final class PushedLoad {
    private PushedLoad() {}

    /** Throws an {@link Obstacle} if the rows have to pass through Keyhit. */
    static Insertion of(Job job, PushedSteps steps, Pipeline main, LoadPlan load, Context context) {
        TargetSpec target = job.targets().get(0);
        if (job.targets().size() > 1 || job.rejects() != null) {
            throw new Obstacle("the job has another target, or a rejects file");
        }
        if (!load.table().database().equals(steps.join().database())) {
            throw new Obstacle("the target is on another connection");
        }
        if (load.mode() != LoadSpec.Mode.APPEND && load.mode() != LoadSpec.Mode.REPLACE) {
            throw new Obstacle("the target's mode is neither append nor replace");
        }
        if (!target.steps().isEmpty() || steps.plainSteps() < main.applied().size()) {
            throw new Obstacle("the job has a step that only Keyhit can run");
        }
        if (load.mode() == LoadSpec.Mode.REPLACE) {
            String name = context.tables().parameters().expand(((LoadSpec) target.location()).table());
            Insertion.requireApart(steps.join(), TableName.of(name, load.table().database()));
        }
        List<Column> columns = target.columns() == null
                ? main.schema().columns()
                : target.columns().stream()
                        .map(item -> main.schema()
                                .column(ColumnLists.named(item, main.schema(), main.owner())
                                        .position()))
                        .toList();
        return new Insertion(
                steps.join(),
                steps.gates(target.when()),
                columns.stream().map(steps::value).toList(),
                load);
    }
}
