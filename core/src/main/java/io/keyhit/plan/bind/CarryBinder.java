package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.expression.Typing;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.StepSpec;
import io.keyhit.step.Carry;
import io.keyhit.step.Derive;
import io.keyhit.step.Settler;
import io.keyhit.value.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a derive step that calls {@code PREVIOUS}. It is the scope of that step's expressions. */
public final class CarryBinder implements Scope {
    /** One call's column, and the type in which it is carried. */
    private record Slot(Expr.Name name, Type type, Typing typing) {}

    private final Pipeline pipeline;
    private final Context context;
    private final int incoming;
    private final Set<Integer> read = new HashSet<>();
    private final List<Slot> slots = new ArrayList<>();
    /** The names that the step has yet to assign. */
    private final Set<String> pending = new HashSet<>();

    private int width;
    private boolean isShift = true;

    CarryBinder(Pipeline pipeline, Context context) {
        this.pipeline = pipeline;
        this.context = context;
        this.incoming = pipeline.schema().size();
    }

    /** Whether a step reads the row before, and so depends on the order of the rows. */
    public static boolean readsPrevious(StepSpec step) {
        if (step instanceof StepSpec.Derive) {
            for (Code code : step.expressions()) {
                if (readsPrevious(Parser.parse(code))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean readsPrevious(Expr expr) {
        boolean reads = isPrevious(expr);
        for (Expr operand : expr.operands()) {
            reads = reads || readsPrevious(operand);
        }
        return reads;
    }

    private static boolean isPrevious(Expr expr) {
        return expr instanceof Expr.Call call && Names.same(call.function(), "previous");
    }

    void bind(List<Assignment> assignments) {
        assignments.forEach(assignment -> pending.add(Names.key(nameOf(assignment))));
        Set<String> assigned = Set.copyOf(pending);
        width = incoming
                + (int) assigned.stream()
                        .filter(name -> !pipeline.schema().has(name))
                        .count();
        List<Derive.Output> outputs = new ArrayList<>();
        for (Assignment assignment : assignments) {
            String name = nameOf(assignment);
            Bound value =
                    new Binder(context.typing(assignment.value(), name), this).bind(Parser.parse(assignment.value()));
            pipeline.widen(pipeline.schema().with(value.column().named(name)));
            outputs.add(new Derive.Output(pipeline.schema().indexOf(name), value.evaluator()));
            pending.remove(Names.key(name));
        }
        List<Evaluator> carried = new ArrayList<>();
        for (Slot slot : slots) {
            Bound left = Objects.requireNonNull(
                            column(slot.name(), slot.typing().code()))
                    .shownAt(slot.name().at());
            carried.add(slot.typing()
                    .convert(left, slot.type().isText() ? Type.TEXT : slot.type())
                    .evaluator());
            isShift &= !assigned.contains(Names.key(slot.name().name()));
        }
        Carry.Program program = new Carry.Program(
                outputs,
                pipeline.schema().types(),
                read,
                carried,
                slots.stream().map(Slot::type).toList(),
                isShift);
        Settler settler = pipeline.rules().settler("derive", "derive");
        pipeline.add(next -> new Carry(program, settler, next));
    }

    private static String nameOf(Assignment assignment) {
        return ColumnLists.unquote(assignment.name().value());
    }

    @Override
    public @Nullable Bound column(Expr.Name name, Code code) {
        int position = pipeline.schema().indexOf(name.name());
        if (position >= 0 && position < incoming) {
            read.add(position);
        }
        return pipeline.scope().column(name, code);
    }

    @Override
    public String lacks(Expr.Name name) {
        return pipeline.scope().lacks(name);
    }

    @Override
    public Bound call(Expr.LookupCall call, List<Bound> arguments, Code code) {
        // A batch with a bad row is computed twice, and its probes must not be counted twice.
        isShift = false;
        return context.lookups().call(call, arguments, code, this, context, pipeline.rules());
    }

    @Override
    public @Nullable Bound aggregate(Expr.Call call, Code code) {
        if (!isPrevious(call)) {
            return null;
        }
        if (!(call.operands().get(0) instanceof Expr.Name name)) {
            throw code.mistake(call.at(), "PREVIOUS takes a column's name. Derive the value as a column first.");
        }
        Typing typing = context.typing(code, name.name());
        Bound now = column(name, code);
        boolean isPending = pending.contains(Names.key(name.name()));
        if (now == null && !isPending) {
            throw code.mistake(name.at(), lacks(name));
        }
        Bound first = new Binder(typing, this)
                .bind(
                        call.operands().size() > 1
                                ? call.operands().get(1)
                                : new Expr.Literal(Type.NULL, "null", call.at()));
        if (now == null && first.type() == Type.NULL) {
            throw code.mistake(
                    call.at(),
                    name.name()
                            + " is computed later, so its type is not known here. Give the first row's value, as in PREVIOUS("
                            + name.name() + ", 0).");
        }
        Bound typed = typing.common(now == null ? List.of(first) : List.of(first, now))
                .get(0);
        Type type = isPending ? widened(typed.type()) : typed.type();
        slots.add(new Slot(name, type, typing));
        Evaluator start = (type == typed.type() ? typed : typing.convert(typed, type)).evaluator();
        return new Bound(
                new Column(name.name(), type, typed.column().samples()),
                new Previous(type, start, width, width + slots.size()),
                Bound.Source.ROW,
                call.at());
    }

    /** A sum that starts at 0 need not stay whole. */
    private static Type widened(Type type) {
        return type == Type.INTEGER ? Type.NUMBER : type == Type.DATE ? Type.TIMESTAMP : type;
    }

    private record Previous(Type type, Evaluator start, int isFirst, int carried) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows) {
            BooleanVector first = (BooleanVector) batch.column(isFirst);
            Selection head = first.where(true, rows);
            return head.isEmpty()
                    ? batch.column(carried)
                    : Vectors.merge(
                            type,
                            List.of(start.evaluate(batch, head), batch.column(carried)),
                            List.of(head, first.whereNot(true, rows)),
                            rows.batchSize());
        }
    }
}
