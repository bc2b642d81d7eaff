package io.keyhit.expression;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.NumberVector;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.error.Wording;
import io.keyhit.job.Code;
import io.keyhit.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Settles the names and types of one expression, and makes its evaluator. */
public final class Binder {
    private static final List<String> UPDATE_STRATEGIES = List.of("dd_insert", "dd_update", "dd_delete", "dd_reject");

    private final Typing typing;
    private final Scope scope;
    private final Code code;

    public Binder(Typing typing, Scope scope) {
        this.typing = typing;
        this.scope = scope;
        this.code = typing.code();
    }

    public Typing typing() {
        return typing;
    }

    public Bound condition(Expr expr) {
        return typing.convert(bind(expr), Type.BOOLEAN);
    }

    public Bound bind(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            Bound quoted = literal.text().startsWith("$$")
                    ? typing.environment()
                            .parameters()
                            .get(Names.key(literal.text().substring(2)))
                    : null;
            return quoted == null ? literal(literal) : typing.convert(quoted.shownAt(literal.at()), Type.TEXT);
        } else if (expr instanceof Expr.Name name) {
            return name(name).shownAt(name.at());
        } else if (expr instanceof Expr.Parameter parameter) {
            return parameter(parameter).shownAt(parameter.at());
        } else if (expr instanceof Expr.Call call) {
            return call(call).shownAt(call.at());
        } else if (expr instanceof Expr.LookupCall call) {
            return scope.call(call, bindAll(call.operands()), code).shownAt(call.at());
        } else if (expr instanceof Expr.Comparison comparison) {
            List<Bound> operands = typing.comparable(
                    bindAll(expr.operands()), comparison.relation().orders());
            return test(Comparisons.compare(comparison.relation(), operands, typing.collation()), operands, expr);
        } else if (expr instanceof Expr.Arithmetic arithmetic) {
            return arithmetic(convertAll(expr, Type.NUMBER), arithmetic.operators(), expr);
        }
        return operation((Expr.Operation) expr);
    }

    private Bound literal(Expr.Literal literal) {
        Type type = literal.type();
        TextVector text = TextVector.of(type == Type.NULL ? null : literal.text());
        Bound written = new Bound(
                new Column("", type == Type.NULL ? type : Type.TEXT),
                new Constant(text),
                Bound.Source.LITERAL,
                literal.at());
        if (type.isText()) {
            return written;
        }
        ValueVector value =
                (ValueVector) requireNonNull(typing.convert(written, type).constant());
        value.setWritten(null);
        boolean integer =
                value instanceof NumberVector number && number.decimal(0).scale() <= 0;
        return new Bound(
                new Column("", integer ? Type.INTEGER : type), new Constant(value), Bound.Source.LITERAL, literal.at());
    }

    private Bound name(Expr.Name name) {
        Bound column = scope.column(name, code);
        if (column != null) {
            return column;
        }
        String key = name.side() == Expr.Side.UNSAID ? Names.key(name.name()) : "";
        if (!isConstant(key)) {
            throw code.unknownName(name.at(), scope.lacks(name));
        }
        if (UPDATE_STRATEGIES.contains(key)) {
            return literal(new Expr.Literal(Type.NUMBER, Integer.toString(UPDATE_STRATEGIES.indexOf(key)), name.at()));
        }
        TimeVector now = new TimeVector(1, Type.TIMESTAMP);
        now.set(0, typing.environment().now());
        return Bound.ofConstant(new Column("", Type.TIMESTAMP), now);
    }

    /** Whether a name means a built-in constant where no column has it. */
    public static boolean isConstant(String name) {
        String key = Names.key(name);
        return key.equals("sysdate") || key.equals("sessstarttime") || UPDATE_STRATEGIES.contains(key);
    }

    private Bound parameter(Expr.Parameter parameter) {
        Map<String, Bound> parameters = typing.environment().parameters();
        Bound value = parameters.get(Names.key(parameter.name()));
        if (value == null) {
            List<String> names = parameters.values().stream()
                    .map(known -> known.column().name())
                    .toList();
            throw code.mistake(
                    parameter.at(),
                    "the parameter " + parameter.name() + " is not declared under parameters."
                            + (names.isEmpty() ? "" : " " + Wording.suggest(parameter.name(), names)));
        }
        return value;
    }

    private Bound call(Expr.Call call) {
        Map<String, BuiltIn> functions = typing.environment().functions().all();
        BuiltIn function = functions.get(Names.key(call.function()));
        if (function == null) {
            List<String> names = functions.values().stream().map(BuiltIn::name).toList();
            throw code.mistake(
                    call.at(),
                    "there is no function " + call.function() + ". " + Wording.suggest(call.function(), names));
        }
        if (!function.accepts(call.operands().size())) {
            throw code.mistake(
                    call.at(),
                    function.name() + " cannot take "
                            + Wording.count(call.operands().size(), "argument") + ". It is called as "
                            + function.signature() + ".");
        }
        Bound aggregate = scope.aggregate(call, code);
        return aggregate != null
                ? aggregate
                : function.definition()
                        .bind(new Invocation(function.name(), bindAll(call.operands()), call.at(), typing));
    }

    private Bound arithmetic(List<Bound> operands, String operators, Expr expr) {
        boolean integers = !operators.contains("/");
        for (Bound operand : operands) {
            integers &= operand.type() == Type.INTEGER;
        }
        Evaluator evaluator = new Arithmetic(evaluators(operands), operators, typing.blamed(operands));
        return typing.result(integers ? Type.INTEGER : Type.NUMBER, List.of(), evaluator, operands, expr.at());
    }

    private Bound operation(Expr.Operation expr) {
        List<Bound> operands = switch (expr.operator()) {
            case NOT, AND, OR -> convertAll(expr, Type.BOOLEAN);
            case NEGATE -> convertAll(expr, Type.NUMBER);
            case CONCATENATE -> convertAll(expr, Type.TEXT);
            case BETWEEN, IN -> typing.comparable(bindAll(expr.operands()), expr.operator() == Expr.Operator.BETWEEN);
            case IS_NULL -> List.of(typing.normalized(bind(expr.operands().get(0))));
        };
        Bound first = operands.get(0);
        return switch (expr.operator()) {
            case NOT -> test(Logic.not(first.evaluator()), operands, expr);
            case AND -> test(Logic.all(evaluators(operands)), operands, expr);
            case OR -> test(Logic.any(evaluators(operands)), operands, expr);
            case NEGATE ->
                arithmetic(List.of(literal(new Expr.Literal(Type.NUMBER, "0", expr.at())), first), "-", expr);
            case CONCATENATE ->
                typing.result(
                        Type.TEXT,
                        List.of(),
                        new Concatenation(evaluators(operands), typing.blamed(operands)),
                        operands,
                        expr.at());
            case BETWEEN -> test(Comparisons.between(operands), operands, expr);
            case IN -> test(Comparisons.in(operands), operands, expr);
            case IS_NULL -> test(Logic.isNull(first.evaluator()), operands, expr);
        };
    }

    private Bound test(Evaluator evaluator, List<Bound> operands, Expr expr) {
        return typing.result(Type.BOOLEAN, List.of(), evaluator, operands, expr.at());
    }

    private List<Bound> bindAll(List<Expr> exprs) {
        List<Bound> bound = new ArrayList<>();
        for (Expr expr : exprs) {
            bound.add(bind(expr));
        }
        return bound;
    }

    private List<Bound> convertAll(Expr expr, Type type) {
        List<Bound> converted = new ArrayList<>();
        for (Expr operand : expr.operands()) {
            converted.add(typing.convert(bind(operand), type));
        }
        return converted;
    }

    public static List<Evaluator> evaluators(List<Bound> operands) {
        List<Evaluator> evaluators = new ArrayList<>();
        for (Bound operand : operands) {
            evaluators.add(operand.evaluator());
        }
        return evaluators;
    }
}
