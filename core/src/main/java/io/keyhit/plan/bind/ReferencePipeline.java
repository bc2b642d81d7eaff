package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.dynamic.HighestNumber;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Parser;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Node;
import io.keyhit.job.StepSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.step.Derive;
import io.keyhit.step.Settler;
import io.keyhit.table.OrderItem;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the way of a reference's rows from its table to its caches: its types, its filter and its steps. */
final class ReferencePipeline {
    /** A column after the reference's own, which no job can name. Write-back finds a file's rows by it. */
    private static final Column ROW_NUMBER = new Column("\0row", Type.INTEGER);

    private final Context context;
    private final Pipeline pipeline;
    private final StoredColumns stored;
    private @Nullable HighestNumber highest;
    private @Nullable Evaluator filter;

    ReferencePipeline(Table table, LookupSpec lookup, Context context) {
        TableSpec spec = lookup.reference();
        Text sequence = lookup.dynamic() == null ? null : lookup.dynamic().sequence();
        this.context = context;
        this.pipeline = Pipeline.typed(table, spec, RowRules.ofReference(), context);
        if (sequence != null && isOfTable(sequence, table, spec)) {
            watch(sequence);
        }
        if (spec.filter() != null) {
            filter(table, spec.filter());
        }
        List<OrderItem> items = table.valueOrder();
        if (!spec.steps().isEmpty() && items != null) {
            ValueOrder order = new ValueOrder(pipeline.schema(), items, lookup.nullsLow(), context.conversions());
            IntStream.range(0, pipeline.schema().size()).forEach(order::then);
            pipeline.sort(order.values(), order.parts());
        }
        pipeline.addAll(spec.steps());
        if (sequence != null && highest == null) {
            watch(sequence);
        }
        this.stored = new StoredColumns(pipeline.schema().plus(List.of(ROW_NUMBER)));
        int position = pipeline.schema().size();
        Settler settler = pipeline.rules().settler("", "");
        pipeline.add(next -> stored.has(position)
                ? new Derive(List.of(new Derive.Output(position, ReferencePipeline::rowNumbers)), settler, next)
                : next);
    }

    /** Whether a column comes through the reference's steps as its table has it, and so in the same position. */
    static boolean isOfTable(Text column, Table table, TableSpec spec) {
        String name = ColumnLists.unquote(column.value());
        return table.schema().has(name) && spec.steps().stream().noneMatch(step -> mayReplace(step, name));
    }

    private static boolean mayReplace(StepSpec step, String column) {
        if (step instanceof StepSpec.Derive derive) {
            return derive.columns().stream()
                    .anyMatch(assigned ->
                            Names.same(ColumnLists.unquote(assigned.name().value()), column));
        }
        return step instanceof StepSpec.Aggregate
                || step instanceof StepSpec.Union
                || step instanceof StepSpec.Repeat
                || (step instanceof StepSpec.Sequence numbered
                        && Names.same(ColumnLists.unquote(numbered.column().value()), column));
    }

    /** A database leaves out what it can of the rows that fail it. */
    private void filter(Table table, Code condition) {
        filter = pipeline.filter(condition);
        if (table instanceof JdbcTable database) {
            new ConstantFilters(database, pipeline.schema(), context.typing(condition, ""), pipeline.scope())
                    .of(Parser.parse(condition))
                    .forEach(database::restrict);
        }
    }

    private void watch(Text sequence) {
        int position = ColumnLists.position(sequence.value(), sequence.place(), pipeline.schema(), pipeline.owner());
        Column column = pipeline.schema().column(position);
        if (!column.type().isNumber() && !column.type().isText()) {
            throw sequence.place()
                    .mistake("the sequence " + sequence + " is " + column.type().description()
                            + ", and cannot number rows.");
        }
        Code code = new Code(sequence.value(), sequence.place(), Node.Style.VERBATIM, false);
        highest = new HighestNumber(
                position,
                context.typing(code, "")
                        .convert(Bound.ofColumn(column, position, Bound.Source.ROW), Type.NUMBER)
                        .evaluator());
        pipeline.compute(List.of(new Derive.Output(position, highest)), "", "");
    }

    private static Vector rowNumbers(Batch batch, Selection rows) {
        NumberVector numbers = new NumberVector(batch.size());
        for (int i = 0; i < rows.count(); i++) {
            numbers.set(rows.row(i), batch.origin().rowNumber(rows.row(i)), 0);
        }
        return numbers;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    @Nullable
    Evaluator filter() {
        return filter;
    }

    StoredColumns stored() {
        return stored;
    }

    /** What watches a dynamic cache's sequence column, if it has one. */
    @Nullable
    HighestNumber highest() {
        return highest;
    }
}
