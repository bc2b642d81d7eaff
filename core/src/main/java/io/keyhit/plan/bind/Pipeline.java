package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.NumberVector;
import io.keyhit.data.RowError;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.dynamic.ChangeRules;
import io.keyhit.dynamic.DynamicCache;
import io.keyhit.dynamic.DynamicStep;
import io.keyhit.error.KeyhitException;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Converted;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Operator;
import io.keyhit.index.KeyPart;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.StepSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.job.TypeSpec;
import io.keyhit.step.Derive;
import io.keyhit.step.Filter;
import io.keyhit.step.LookupStep;
import io.keyhit.step.Project;
import io.keyhit.step.Repeat;
import io.keyhit.step.RowByRow;
import io.keyhit.step.Sequence;
import io.keyhit.step.Settler;
import io.keyhit.step.Sort;
import io.keyhit.step.Split;
import io.keyhit.step.Stage;
import io.keyhit.step.Tally;
import io.keyhit.step.Tallying;
import io.keyhit.table.Table;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Inference;
import io.keyhit.value.Schema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A series of steps as it is being bound: the columns so far, and how to make the operators. */
public final class Pipeline {
    /** A step that has been bound, with the index of its last stage and, for a lookup, its use.
     *
     * @param usedSoFar the lookups that it and the steps before it use
     * @param incoming the columns that come to its {@code firstStage}
     */
    public record Applied(
            StepSpec spec,
            int stage,
            UseBinder.@Nullable Use use,
            List<Reference> usedSoFar,
            int firstStage,
            Schema incoming) {}

    private final List<Applied> applied = new ArrayList<>();
    private final Context context;
    private final List<UnaryOperator<Operator>> stages = new ArrayList<>();
    /** Whether it is one target's, so that other steps may see the same rows after it. */
    private final boolean isBranch;

    private String table;
    private Schema schema;
    private Schema declared;
    private String owner;
    private RowRules rules;

    private Pipeline(Schema schema, String table, RowRules rules, boolean isBranch, Context context) {
        this.schema = schema;
        this.declared = schema;
        this.table = table;
        this.owner = table;
        this.isBranch = isBranch;
        this.rules = rules;
        this.context = context;
    }

    /** Starts with a table's rows, and takes them through its declared types, its filter and its steps. */
    public static Pipeline reading(Table table, TableSpec spec, RowRules rules, Context context) {
        Pipeline pipeline = typed(table, spec, rules, context);
        pipeline.endStage(Stage.Kind.SOURCE, table.name(), null);
        if (spec.filter() != null) {
            pipeline.filter(spec.filter());
            pipeline.endStage(Stage.Kind.STEP, "", new StepSpec.Filter(spec.filter()));
        }
        pipeline.addAll(spec.steps());
        return pipeline;
    }

    /** Starts with a table's rows, and takes them through its declared types. */
    public static Pipeline typed(Table table, TableSpec spec, RowRules rules, Context context) {
        Pipeline pipeline = new Pipeline(table.schema(), table.name(), rules, false, context);
        pipeline.add(next -> new Tallying(rules.tally(), Tally.Event.READ, next));
        pipeline.declareTypes(spec.types());
        pipeline.add(next -> new Split(context::rowsABatch, next));
        return pipeline;
    }

    /** Starts with rows that the run has made, none of which can be rejected. */
    public static Pipeline of(Schema schema, String name, Context context) {
        return new Pipeline(schema, name, RowRules.ofReference(), false, context);
    }

    /** Starts a target's own steps, with the rows as they are here. Those that can reject a row go to {@code rejecting}. */
    Pipeline branch(Set<String> rejecting) {
        Pipeline branch = new Pipeline(schema, table, rules.ofTarget(rejecting), true, context);
        branch.owner = owner;
        return branch;
    }

    private void declareTypes(List<TableSpec.DeclaredType> types) {
        TreeMap<Integer, Derive.Output> outputs = new TreeMap<>();
        List<Column> columns = new ArrayList<>(schema.columns());
        for (TableSpec.DeclaredType declared : types) {
            if (declared.shared() && !schema.has(declared.column().value())) {
                continue;
            }
            int position = schema.require(
                    declared.column().value(), owner, declared.column().place());
            Column column = schema.column(position);
            context.typedColumns().add(Names.key(column.name()));
            if (column.type() != Type.UNTYPED) {
                // The table has given it that type already.
                continue;
            }
            TypeSpec spec = declared.type();
            boolean instant = spec.type() == Type.TIMESTAMP
                    && spec.format() == null
                    && Inference.timeType(column.samples()) == Type.INSTANT;
            Type type = instant ? Type.INSTANT : spec.type();
            if (type != Type.TEXT) {
                Conversion conversion = context.conversions().fromText(column.samples(), type, spec.format());
                Evaluator text =
                        Bound.ofColumn(column, position, Bound.Source.ROW).evaluator();
                outputs.put(
                        position, new Derive.Output(position, new Converted(text, conversion, column.name(), false)));
            }
            columns.set(position, new Column(column.name(), type).from(column.lineage()));
        }
        schema = schema.replacedBy(columns);
        declared = schema;
        compute(List.copyOf(outputs.values()), "source", "");
    }

    public void addAll(List<StepSpec> steps) {
        for (StepSpec step : steps) {

            UseBinder.Use use = null;
            int firstStage = stages.size();
            Schema incoming = schema;
            if (step instanceof StepSpec.Lookup lookup) {
                use = lookup(lookup);
            } else if (step instanceof StepSpec.Derive derive) {
                if (CarryBinder.readsPrevious(derive)) {
                    new CarryBinder(this, context).bind(derive.columns());
                } else {
                    derive(derive.columns());
                }
            } else if (step instanceof StepSpec.Repeat repeat) {
                repeat(repeat);
            } else if (step instanceof StepSpec.Union union) {
                new UnionBinder(this, context).bind(union);
            } else if (step instanceof StepSpec.Filter filter) {
                filter(filter.condition());
            } else if (step instanceof StepSpec.Sequence sequence) {
                sequence(sequence);
            } else if (step instanceof StepSpec.Sort sort) {
                sort(sort.columns());
            } else {
                new AggregateBinder(this, context).bind((StepSpec.Aggregate) step);
            }
            applied.add(
                    new Applied(step, stages.size() - 1, use, context.lookups().used(), firstStage, incoming));
            endStage(Stage.Kind.STEP, "", step);
        }
    }

    /** Counts the rows that get this far, and those left out since the last call, under a label. */
    void endStage(Stage.Kind kind, String name, @Nullable StepSpec step) {
        stages.add(rules.tally().endStage(new Stage.Label(kind, name, step))::counting);
    }

    private UseBinder.Use lookup(StepSpec.Lookup step) {
        UseBinder.Use use = context.lookups().step(step, scope(), context);
        Settler settler = rules.settler(use.name(), "lookup " + use.name());
        ChangeRules changes = use.changes();
        if (changes != null && rules.isOfReference()) {
            throw step.name()
                    .place()
                    .mistake(
                            "lookup " + use.name()
                                    + " is dynamic, and only the source's rows can change it. To read it here, call it with :LKP.");
        }
        Supplier<DynamicCache> cache =
                () -> requireNonNull(use.reference().dynamic()).cache();
        add(next -> changes == null
                ? new LookupStep(use.lookup(), settler, !isBranch, next)
                : new DynamicStep(use.lookup(), changes, cache, settler, next));
        widen(schema.plus(use.columns()));
        if (use.lookup().multipliesRows()) {
            noteCopiesBy(use);
        }
        return use;
    }

    private void noteCopiesBy(UseBinder.Use use) {
        String copier = "lookup " + use.name();
        rules = rules.afterCopiesBy(copier);
        if (rules.noRejectsBecause().isEmpty() && use.lookup().testsPairs()) {
            rules.rereads().noteAmidCopies(use.name(), copier);
            noteCallsOf(use.reference());
        }
    }

    /** A lookup that is called for each match can reject the row after its earlier matches have gone on. */
    private void noteCallsOf(Reference reference) {
        for (Reference called : reference.needs()) {
            rules.noteRejecting(called.name());
            noteCallsOf(called);
        }
    }

    private void derive(List<Assignment> columns) {
        List<Derive.Output> outputs = new ArrayList<>();
        for (Assignment assignment : columns) {
            String name = ColumnLists.unquote(assignment.name().value());
            Bound value = scope().bind(assignment.value(), name);
            widen(schema.with(value.column().named(name)));
            outputs.add(new Derive.Output(schema.indexOf(name), value.evaluator()));
        }
        compute(outputs, "derive", "derive");
    }

    Evaluator filter(Code condition) {
        Evaluator evaluator = scope().condition(condition);
        Settler settler = rules.settler("filter", "filter");
        add(next -> new Filter(evaluator, settler, next));
        return evaluator;
    }

    private void repeat(StepSpec.Repeat step) {
        String name = ColumnLists.unquote(step.column().value());
        Bound times = context.typing(step.times(), "times").convert(scope().bind(step.times(), "times"), Type.NUMBER);
        int width = schema.size();
        compute(List.of(new Derive.Output(width, Repeat.checked(times.evaluator()))), "repeat", "repeat");
        widen(schema.with(new Column(name, Type.INTEGER)));
        int position = schema.indexOf(name);
        Settler settler = rules.settler("repeat", "repeat");
        add(next -> new Repeat(position, width, settler, next));
        rules = rules.afterCopiesBy("repeat");
    }

    private void sequence(StepSpec.Sequence step) {
        Code after = step.after();
        RowScope none = new RowScope(
                new Schema(List.of()),
                "after, which is evaluated once, before any row",
                context,
                rules.after("the start of a sequence"));
        Bound start = after == null
                ? null
                : context.typing(after, "")
                        .convert(none.bind(after, step.column().value()), Type.NUMBER);
        widen(schema.with(new Column(step.column().value(), Type.INTEGER)));
        int position = schema.indexOf(step.column().value());
        add(next -> new Sequence(
                position, () -> (start == null || after == null) ? BigInteger.ZERO : evaluateOnce(start, after), next));
    }

    private static BigInteger evaluateOnce(Bound start, Code code) {
        Batch once = Batch.scratch(new Vector[0], 1);
        NumberVector value = (NumberVector) start.evaluator().evaluate(once, once.rows());
        RowError error = once.error(0);
        if (error != null || (!value.isNull(0) && !value.isWhole(0))) {
            throw KeyhitException.data(code.place() + ": the sequence cannot start: "
                    + (error != null ? error.message().get() : value.describe(0) + " is not an integer."));
        }
        return value.isNull(0) ? BigInteger.ZERO : value.decimal(0).toBigInteger();
    }

    private void sort(List<Text> columns) {
        List<Evaluator> values = new ArrayList<>();
        List<KeyPart> order = new ArrayList<>();
        for (Text item : columns) {
            ColumnLists.Ordered column = ColumnLists.ordered(item, schema, owner);
            values.add(context.ordered(schema, column.position(), item).evaluator());
            order.add(new KeyPart(column.descending(), column.descending()));
        }
        sort(values, order);
    }

    void sort(List<Evaluator> values, List<KeyPart> order) {
        List<Derive.Output> keys = new ArrayList<>();
        for (Evaluator value : values) {
            keys.add(new Derive.Output(schema.size() + keys.size(), value));
        }
        compute(keys, "sort", "sort");
        List<Type> types = schema.types();
        String sorted = table;
        context.room().addSharer();
        add(next -> new Sort(sorted, types, order, context.room(), next));
        startAnew(table, rules.after("a sort"));
    }

    /** Adds a stage that computes columns, without changing the schema. */
    void compute(List<Derive.Output> outputs, String step, String where) {
        Settler settler = rules.settler(step, where);
        add(next -> new Derive(outputs, settler, next));
    }

    /** Keeps some of the batch's columns, which are then the schema. */
    public void project(int[] positions, List<Column> columns, String newOwner) {
        add(next -> new Project(positions, next));
        schema = new Schema(columns);
        owner = newOwner;
    }

    void widen(Schema wider) {
        schema = wider;
        owner = owner.endsWith(" or the steps before") ? owner : owner + " or the steps before";
    }

    void add(UnaryOperator<Operator> stage) {
        List<DynamicPlan> used =
                rules.isOfReference() ? List.of() : context.lookups().dynamicSoFar();
        if (!used.isEmpty()) {
            stages.add(next -> used.stream().anyMatch(DynamicPlan::isShared) ? new RowByRow(next) : next);
        }
        stages.add(stage);
    }

    /** Goes on after a step that has held all rows, which messages now say are of {@code newTable}. */
    void startAnew(String newTable, RowRules newRules) {
        table = newTable;
        rules = newRules;
        add(next -> new Split(context::rowsABatch, next));
    }

    public List<Applied> applied() {
        return applied;
    }

    /** The step that is a use of a lookup, or null if none of these is. */
    public @Nullable Applied stepOf(Site site) {
        for (Applied step : applied) {
            if (step.use() != null && step.use().site().equals(site)) {
                return step;
            }
        }
        return null;
    }

    /** Has another operator do what a lookup step would. */
    public void replace(Applied step, UnaryOperator<Operator> stage) {
        stages.set(step.stage(), stage);
    }

    /** The table's columns with their declared types, before any step. */
    public Schema declared() {
        return declared;
    }

    public RowRules rules() {
        return rules;
    }

    public Schema schema() {
        return schema;
    }

    public String owner() {
        return owner;
    }

    RowScope scope() {
        return new RowScope(schema, owner, context, rules);
    }

    /** Makes the operators, with {@code end} after them, and returns the first. */
    public Operator connect(Operator end) {
        return connectBetween(null, null, end);
    }

    /** As {@link #connect(Operator)}, with {@code end} in the place of a lookup step. */
    public Operator connectBefore(Applied step, Operator end) {
        return connectBetween(null, step, end);
    }

    /** As {@link #connect(Operator)}, for a pipeline that ends with a lookup step, which then gives a row for each match. */
    public Operator connectForAllMatches(Operator end) {
        Applied step = applied.getLast();
        UseBinder.Use use = requireNonNull(step.use());
        Settler settler = rules.settler(use.name(), "lookup " + use.name());
        return connectBefore(step, new LookupStep(use.lookup().forAllMatches(), settler, !isBranch, end));
    }

    /** As {@link #connect(Operator)}, from one step, or the start, up to but not including another, or the end. */
    public Operator connectBetween(@Nullable Applied from, @Nullable Applied to, Operator end) {
        Operator first = end;
        for (int i = (to == null ? stages.size() : to.firstStage()) - 1;
                i >= (from == null ? 0 : from.firstStage());
                i--) {
            first = stages.get(i).apply(first);
        }
        return first;
    }
}
