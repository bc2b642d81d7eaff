package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.Job;
import io.keyhit.job.StepSpec;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.Returned;
import io.keyhit.plan.bind.ColumnLists;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.UseBinder;
import io.keyhit.pushdown.Conditions;
import io.keyhit.pushdown.Insertion;
import io.keyhit.pushdown.Join;
import io.keyhit.pushdown.JoinedStep;
import io.keyhit.pushdown.Obstacle;
import io.keyhit.pushdown.Value;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the steps of the main pipeline, to know which of their columns the database has, and joins some lookups there. */
final class PushedSteps {
    /** A lookup step that the join does. */
    record Joined(
            Reference reference, Pipeline.Applied step, JoinedStep.Use use, List<PushedUse.Unbounded> unbounded) {}

    private final Join join;
    private final Context context;
    private final Map<String, Bound> columns;
    private final List<Joined> joined = new ArrayList<>();

    /** Why the steps so far must see each source row only once, or null if they need not. */
    private @Nullable String noCopiesBecause;

    /** The conditions that drop rows. They are put into SQL only if the database is to write the rows too. */
    private final List<Supplier<Insertion.Gate>> gates = new ArrayList<>();

    private int plainSteps;
    private @Nullable Reference current;

    PushedSteps(Job job, Join join, Schema source, Context context) {

        this.join = join;
        this.context = context;
        this.columns = SqlScope.columnsOf(join.source(), source);
        this.noCopiesBecause = job.rejectsBadRows() ? "on_bad_row is reject" : null;
        noteCalls(job.source().filter());
        if (job.source().filter() != null) {
            gates.add(gate(job.source().filter()));
        }
    }

    /** Joins the uses of some lookups. After an obstacle, {@link #current} is the lookup that has it. */
    void follow(List<Pipeline.Applied> steps, Set<Reference> pushed) {
        for (Pipeline.Applied step : steps) {
            UseBinder.Use use = step.use();
            if (use != null && pushed.contains(use.reference())) {
                current = use.reference();
                push(step, use);
                plainSteps++;
            } else if (use != null) {
                use.columns().forEach(column -> put(column, null));
                noCopiesBecause = "lookup " + use.name() + " comes before it and is not pushed down";
            } else if (step.spec() instanceof StepSpec.Derive derive) {
                boolean plain = true;
                for (Assignment column : derive.columns()) {
                    Bound value = assign(column, columns);
                    plain &= value.constant() != null || value.evaluator() instanceof Value;
                }
                plainSteps += plain ? 1 : 0;
            } else if (step.spec() instanceof StepSpec.Filter filter) {
                gates.add(gate(filter.condition()));
                plainSteps++;
            } else if (step.spec() instanceof StepSpec.Sequence sequence) {
                put(new Column(sequence.column().value(), Type.INTEGER), null);
                noCopiesBecause = "a sequence comes before it";
            }
            step.spec().expressions().forEach(this::noteCalls);
        }
    }

    @Nullable
    Reference current() {
        return current;
    }

    List<Joined> joined() {
        return joined;
    }

    Join join() {
        return join;
    }

    /** How many of the steps are joined lookups, filters, or derive only columns that the database has. */
    int plainSteps() {
        return plainSteps;
    }

    /** What a row must meet to reach a target. */
    List<Insertion.Gate> gates(@Nullable Code when) {
        return Stream.concat(gates.stream(), Stream.ofNullable(when).map(this::gate))
                .map(Supplier::get)
                .toList();
    }

    private Supplier<Insertion.Gate> gate(Code condition) {
        Binder binder = new Binder(context.typing(condition, ""), new SqlScope(Map.copyOf(columns), Map.of()));
        int links = join.size();
        return () -> new Insertion.Gate(new Conditions(binder, join.idiom()).of(Parser.parse(condition)), links);
    }

    /** A column after the last step. */
    Value value(Column column) {
        return Value.of(requireNonNull(columns.get(Names.key(column.name()))));
    }

    private void noteCalls(@Nullable Code code) {
        if (code != null && hasCall(Parser.parse(code))) {
            noCopiesBecause = "a lookup is called before it";
        }
    }

    private static boolean hasCall(Expr expr) {
        return expr instanceof Expr.LookupCall || expr.operands().stream().anyMatch(PushedSteps::hasCall);
    }

    private void put(Column column, @Nullable Value value) {
        columns.put(Names.key(column.name()), SqlScope.bound(column, value));
    }

    private Bound assign(Assignment assignment, Map<String, Bound> into) {
        String name = ColumnLists.unquote(assignment.name().value());
        Code code = assignment.value();
        Bound value;
        try {
            value = new Binder(context.typing(code, name), new SqlScope(columns, Map.of())).bind(Parser.parse(code));
        } catch (Obstacle | KeyhitException e) {
            // It calls a lookup, or fails on a constant that the engine would meet only in a row.
            value = SqlScope.bound(new Column(name, Type.NULL), null);
        }
        into.put(Names.key(name), new Bound(value.column().named(name), value.evaluator(), Bound.Source.ROW, 0));
        return value;
    }

    private void push(Pipeline.Applied step, UseBinder.Use use) {
        Lookup lookup = use.lookup();
        if (lookup.multipliesRows() && noCopiesBecause != null) {
            throw new Obstacle("it has on_multiple: all, and " + noCopiesBecause);
        }
        Map<String, Bound> incoming = new HashMap<>(columns);
        ((StepSpec.Lookup) step.spec()).with().forEach(argument -> assign(argument, incoming));
        PushedUse pushed = new PushedUse(use.reference(), lookup, incoming, join, context);
        JoinedStep.Use added = pushed.add();
        joined.add(new Joined(use.reference(), step, added, pushed.unbounded()));

        if (added.kept() != null) {
            Insertion.Gate gate = new Insertion.Gate(added.kept(), join.size());
            gates.add(() -> gate);
        }

        String hit = added.link().isHit();
        for (int i = 0; i < lookup.returned().size(); i++) {
            Returned column = lookup.returned().get(i);
            Value value = added.returned().get(i);
            Evaluator fallback = column.fallback();
            if (value != null && fallback != null) {
                Batch once = Batch.scratch(new Vector[0], 1);
                Value.Given given = Value.Given.of(fallback.evaluate(once, once.rows()), column.type());
                value = column.type() == Type.UNTYPED ? null : new Value.Chosen(hit, value, given);
            }
            put(use.columns().get(i), value);
        }
        if (lookup.found()) {
            put(
                    use.columns().get(lookup.returned().size()),
                    new Value.Chosen(hit, new Value.Given(true, Type.BOOLEAN), new Value.Given(false, Type.BOOLEAN)));
        }
    }
}
