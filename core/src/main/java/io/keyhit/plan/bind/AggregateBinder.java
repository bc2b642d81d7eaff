package io.keyhit.plan.bind;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.error.Place;
import io.keyhit.expression.Arithmetic;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.StepSpec;
import io.keyhit.step.Accumulator;
import io.keyhit.step.Aggregate;
import io.keyhit.step.Chooser;
import io.keyhit.step.Counter;
import io.keyhit.step.Derive;
import io.keyhit.step.Project;
import io.keyhit.step.Summer;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Binds an aggregate step as three stages: the functions' arguments are derived for each row, the groups are formed,
 * and the values are derived for each group. It is the scope of those values.
 */
final class AggregateBinder implements Scope {
    private static final List<String> FUNCTIONS =
            List.of("avg", "count", "first", "last", "last_value", "max", "min", "sum");

    private final Pipeline pipeline;
    private final Context context;
    private final RowScope rows;
    private final RowRules groupRules;

    private final List<Derive.Output> arguments = new ArrayList<>();
    private final List<Aggregate.Input> inputs = new ArrayList<>();

    /** The named columns of a group, with how to get each from a batch of groups. */
    private final List<Column> columns = new ArrayList<>();

    private final List<Bound> values = new ArrayList<>();
    private int groupingColumns;
    private int valueCount;
    private String subject = "";

    AggregateBinder(Pipeline pipeline, Context context) {
        this.pipeline = pipeline;
        this.context = context;
        this.rows = pipeline.scope();
        this.groupRules = pipeline.rules().after("an aggregate");
    }

    void bind(StepSpec.Aggregate step) {
        groupingColumns = step.by().size();
        valueCount = step.values().size();
        int[] by = new int[groupingColumns];
        for (int i = 0; i < by.length; i++) {
            ColumnLists.Named column = ColumnLists.named(step.by().get(i), rows.schema(), rows.owner());
            by[i] = column.position();
            addColumn(
                    rows.schema().column(by[i]).named(column.name()),
                    step.by().get(i).place());
        }
        List<Type> groupingTypes = new Schema(columns).types();
        List<Derive.Output> outputs = new ArrayList<>();
        for (Assignment assignment : step.values()) {
            subject = ColumnLists.unquote(assignment.name().value());
            Bound value = new Binder(context.typing(assignment.value(), subject), this)
                    .bind(Parser.parse(assignment.value()));
            outputs.add(new Derive.Output(columns.size(), value.evaluator()));
            addColumn(value.column().named(subject), assignment.name().place());
        }
        pipeline.compute(arguments, "aggregate", "aggregate");
        pipeline.add(next -> new Aggregate(
                by,
                context.newStore(groupingTypes, "the aggregate"),
                inputs,
                groupRules.tally(),
                context.workers(),
                next));
        pipeline.startAnew(Aggregate.RESULT, groupRules);
        pipeline.add(next -> new Project(roomForValues(), next));
        pipeline.compute(outputs, "aggregate", "aggregate");
        pipeline.project(Arrays.copyOf(Selection.identity(columns.size()), columns.size()), columns, Aggregate.RESULT);
    }

    /**
     * Moves the accumulators' results behind the places of the values, which hold any column until they are derived.
     */
    private int[] roomForValues() {
        int[] positions =
                new int[groupingColumns + inputs.size() == 0 ? 0 : groupingColumns + valueCount + inputs.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = i < groupingColumns ? i : i < groupingColumns + valueCount ? 0 : i - valueCount;
        }
        return positions;
    }

    private void addColumn(Column column, Place place) {
        if (new Schema(columns).has(column.name())) {
            throw place.mistake("the aggregate has two columns named " + column.name() + ". Give one another name.");
        }
        values.add(Bound.ofColumn(column, columns.size(), Bound.Source.ROW));
        columns.add(column);
    }

    @Override
    public @Nullable Bound column(Expr.Name name, Code code) {
        int position = new Schema(columns).indexOf(name.name());
        return position < 0 ? null : values.get(position);
    }

    @Override
    public String lacks(Expr.Name name) {
        return rows.schema().has(name.name())
                ? name.name() + " has many values in a group. Add it to by, or take one with a function such as LAST("
                        + name.name() + ")."
                : rows.lacks(name);
    }

    @Override
    public Bound call(Expr.LookupCall call, List<Bound> callArguments, Code code) {
        return context.lookups().call(call, callArguments, code, this, context, groupRules);
    }

    @Override
    public @Nullable Bound aggregate(Expr.Call call, Code code) {
        String function = Names.key(call.function());
        if (!FUNCTIONS.contains(function)) {
            return null;
        }
        Binder binder = new Binder(context.typing(code, subject), rows);
        if (call.operands().isEmpty()) {
            return result(new Counter(), new Column("", Type.INTEGER), new int[0], -1);
        }
        int filter = call.operands().size() < 2
                ? -1
                : argument(binder.condition(call.operands().get(1)).evaluator(), -1);
        Bound value = binder.bind(call.operands().get(0));
        if (function.equals("sum") || function.equals("avg")) {
            Bound number = binder.typing().convert(value, Type.NUMBER);
            int[] column = {argument(number.evaluator(), filter)};
            Bound sum = result(new Summer(), new Column(value.column().name(), number.type()), column, filter);
            return function.equals("sum")
                    ? sum
                    : average(sum, result(new Counter(), new Column("", Type.INTEGER), column, filter));
        }
        int position = argument(value.evaluator(), filter);
        if (function.equals("count")) {
            return result(new Counter(), new Column("", Type.INTEGER), new int[] {position}, filter);
        }
        Chooser.Choice choice = Chooser.Choice.valueOf(function.toUpperCase(Locale.ROOT));
        int order = position;
        if (choice == Chooser.Choice.MIN || choice == Chooser.Choice.MAX) {
            Bound ordered = binder.typing()
                    .comparable(List.of(Bound.ofColumn(value.column(), position, Bound.Source.ROW)), true)
                    .get(0);
            order = argument(ordered.evaluator(), filter);
        }
        return result(new Chooser(choice, value.type()), value.column(), new int[] {position, order}, filter);
    }

    private Bound average(Bound sum, Bound count) {
        return new Bound(
                new Column(sum.column().name(), Type.NUMBER),
                new Arithmetic(List.of(sum.evaluator(), count.evaluator()), "/", subject),
                Bound.Source.ROW,
                0);
    }

    /** Derives a column for the rows that meet the filter at that position, if any, and returns its position. */
    private int argument(Evaluator value, int filter) {
        Evaluator guarded = filter < 0
                ? value
                : (batch, selected) ->
                        value.evaluate(batch, ((BooleanVector) batch.column(filter)).where(true, selected));
        arguments.add(new Derive.Output(rows.schema().size() + arguments.size(), guarded));
        return rows.schema().size() + arguments.size() - 1;
    }

    private Bound result(Accumulator accumulator, Column column, int[] positions, int filter) {
        inputs.add(new Aggregate.Input(accumulator, positions, filter));
        return Bound.ofColumn(column, groupingColumns + valueCount + inputs.size() - 1, Bound.Source.ROW);
    }
}
