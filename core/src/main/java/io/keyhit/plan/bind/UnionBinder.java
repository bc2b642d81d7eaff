package io.keyhit.plan.bind;

import io.keyhit.data.Vectors;
import io.keyhit.error.Place;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Chunks;
import io.keyhit.job.Code;
import io.keyhit.job.Node;
import io.keyhit.job.StepSpec;
import io.keyhit.step.Derive;
import io.keyhit.step.Tally;
import io.keyhit.step.Union;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;

/** Binds a union step: the other table with its own steps, and the columns that both kinds of rows then have. */
final class UnionBinder {
    private final Pipeline pipeline;
    private final Context context;

    UnionBinder(Pipeline pipeline, Context context) {
        this.pipeline = pipeline;
        this.context = context;
    }

    void bind(StepSpec.Union step) {
        Table table = context.tables().open(step.table(), true);
        if (!table.isRepeatable() && pipeline.rules().isOfReference()) {
            table.makeRepeatable(context.room().scratch());
        }
        Pipeline other = Pipeline.reading(table, step.table(), RowRules.ofReference(), context);
        if (step.returned() != null) {
            Targets.project(other, step.returned(), false);
        }
        align(other, step.place());
        pipeline.startAnew(
                table.name() + " or the rows before it", pipeline.rules().after("a union"));
        Tally tally = pipeline.rules().tally();

        pipeline.add(next -> new Union(
                end -> {
                    try (Chunks rows = table.scan()) {
                        context.workers().scan(rows, other.connect(end));
                    }
                },
                tally,
                next));
    }

    /** Gives both pipelines the same columns. */
    private void align(Pipeline other, Place place) {
        Schema own = pipeline.schema();
        Schema theirs = other.schema();
        List<Column> columns = new ArrayList<>(own.columns());
        theirs.columns().stream().filter(column -> !own.has(column.name())).forEach(columns::add);
        List<Derive.Output> ownOutputs = new ArrayList<>();
        List<Derive.Output> theirOutputs = new ArrayList<>();
        int[] positions = new int[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            int position = theirs.indexOf(column.name());
            Evaluator nulls = (batch, rows) -> Vectors.nulls(column.type(), rows.batchSize());
            positions[i] = i < own.size() ? theirs.size() + theirOutputs.size() : position;
            if (i >= own.size()) {
                ownOutputs.add(new Derive.Output(i, nulls));
            } else if (position < 0) {
                theirOutputs.add(new Derive.Output(positions[i], nulls));
            } else {
                List<Bound> both = context.typing(
                                new Code(column.name(), place, Node.Style.VERBATIM, false), column.name())
                        .common(List.of(
                                Bound.ofColumn(column, i, Bound.Source.ROW),
                                Bound.ofColumn(theirs.column(position), position, Bound.Source.ROW)));
                columns.set(i, both.get(0).column().named(column.name()));
                ownOutputs.add(new Derive.Output(i, both.get(0).evaluator()));
                theirOutputs.add(new Derive.Output(positions[i], both.get(1).evaluator()));
            }
        }
        pipeline.compute(ownOutputs, "union", "union");
        pipeline.widen(new Schema(columns));
        other.compute(theirOutputs, "union", "union");
        other.project(positions, columns, other.owner());
    }
}
