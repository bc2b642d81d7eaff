package io.keyhit.plan;

import io.keyhit.data.Batch;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.job.TableSpec;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.RowRules;
import io.keyhit.step.Pardons;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;

/** A table with all of its columns, in the types that the job declares, before any filter. Bad rows are left out. */
public final class TypedTable {
    private final Table table;
    private final Pipeline pipeline;
    private final Context context;
    private Pardons badRows = new Pardons(true);

    TypedTable(Table table, TableSpec spec, Context context) {
        this.table = table;
        this.context = context;
        this.pipeline = Pipeline.typed(table, spec, RowRules.ofReference(), context);
        table.schema().columns().forEach(Column::demand);
    }

    public Table table() {
        return table;
    }

    public Schema schema() {
        return pipeline.schema();
    }

    public Conversions conversions() {
        return context.conversions();
    }

    /** Those of the last scan. */
    public Pardons badRows() {
        return badRows;
    }

    /** Takes all rows to an operator. */
    public void scan(Operator end) {
        scan(end, Operator.NOWHERE);
    }

    /** Also takes the rows, as they were read, to {@code steps}, so that a pipe serves both. */
    void scan(Operator end, Operator steps) {
        badRows = new Pardons(true);
        pipeline.rules().tally().pardon(badRows);
        Operator typed = pipeline.connect(end);
        Operator both = new Operator() {
            @Override
            public void push(Batch batch, Lane lane) {
                typed.push(batch, lane);
                steps.push(batch, lane);
            }

            @Override
            public void finish() {
                typed.finish();
                steps.finish();
            }
        };
        try (Chunks rows = table.scan()) {
            context.workers().scan(rows, both);
        }
    }
}
