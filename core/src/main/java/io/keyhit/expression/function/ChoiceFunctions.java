package io.keyhit.expression.function;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.Comparisons;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Invocation;
import io.keyhit.expression.Logic;
import io.keyhit.expression.Relation;
import io.keyhit.expression.TypedByUse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Functions that choose among values. A branch is evaluated only for the rows that take it. */
final class ChoiceFunctions {
    static final List<BuiltIn> ALL = List.of(
            new BuiltIn("COALESCE(value, ...)", "The first value that is not NULL.", ChoiceFunctions::coalesce),
            new BuiltIn(
                    "DECODE(value, search, result, ... [, default])",
                    "The result after the first search that equals the value, else the default or NULL. Here NULL equals NULL. `DECODE(TRUE, condition, result, ...)` is a CASE.",
                    ChoiceFunctions::decode),
            new BuiltIn(
                    "IIF(condition, then [, else])",
                    "`then` if the condition is true, otherwise `else`. Without `else`: 0 for a number, `''` for text, FALSE for a boolean, NULL for a date.",
                    ChoiceFunctions::iif),
            new BuiltIn(
                    "IN(value, candidate, ... [, case_flag])",
                    "Whether the value equals any candidate. After text candidates, a final 0 ignores letter case and any other number does not.",
                    ChoiceFunctions::in),
            new BuiltIn(
                    "ISNULL(value)",
                    "Whether the value is NULL.",
                    call -> call.result(
                            Type.BOOLEAN,
                            Logic.isNull(
                                    call.typing().normalized(call.argument(0)).evaluator()))),
            new BuiltIn(
                    "PREVIOUS(column [, first])",
                    "The column's value in [the row before](steps.md#the-row-before). The first row gets `first`, or NULL.",
                    call -> {
                        throw call.typing().code().mistake(call.at(), "PREVIOUS can stand only in a derive step.");
                    }),
            new BuiltIn("ABORT(message)", "Stops the run with the message.", call -> raise(call, true)),
            new BuiltIn("ERROR(message)", "Makes the row a bad row, with the message.", call -> raise(call, false)));

    private ChoiceFunctions() {}

    private static Bound iif(Invocation call) {
        Evaluator condition = call.condition(0).evaluator();
        List<Bound> branches = call.typing().common(call.arguments().subList(1, call.count()));
        Bound then = branches.get(0);
        if (branches.size() > 1) {
            return choose(call, condition, then, branches.get(1));
        }
        Bound result = chooseOrEmpty(call, condition, then);
        return then.type() != Type.UNTYPED
                ? result
                : call.resultLike(
                        then, new TypedByUse(result.evaluator(), () -> chooseOrEmpty(call, condition, call.number(1))));
    }

    private static Bound chooseOrEmpty(Invocation call, Evaluator condition, Bound then) {
        return choose(call, condition, then, Bound.ofConstant(then.column(), emptyValue(then.type())));
    }

    private static Bound choose(Invocation call, Evaluator condition, Bound then, Bound otherwise) {
        return call.resultLike(then, (batch, rows) -> {
            BooleanVector truth = (BooleanVector) condition.evaluate(batch, rows);
            Choice choice = new Choice(then.type(), batch, rows);
            choice.take(then, truth.where(true, rows));
            choice.take(otherwise, truth.whereNot(true, rows));
            return choice.result();
        });
    }

    private static Vector emptyValue(Type type) {
        if (type.isText()) {
            return TextVector.of(type == Type.NULL ? null : "");
        }
        ValueVector value = type.newVector(1);
        if (value instanceof NumberVector number) {
            number.set(0, 0, 0);
        } else if (value instanceof BooleanVector truth) {
            truth.set(0, false);
        }
        return value;
    }

    private static Bound decode(Invocation call) {
        List<Bound> compared = new ArrayList<>(List.of(call.argument(0)));
        List<Bound> chosen = new ArrayList<>();
        for (int i = 1; i < call.count(); i++) {
            (i % 2 == 1 && i + 1 < call.count() ? compared : chosen).add(call.argument(i));
        }
        List<Evaluator> searches = Binder.evaluators(call.typing().comparable(compared, false));
        List<Bound> results = call.typing().common(chosen);
        return call.resultLike(results.get(0), (batch, rows) -> {
            Vector value = searches.get(0).evaluate(batch, rows);
            Choice choice = new Choice(results.get(0).type(), batch, rows);
            Selection open = rows;
            for (int i = 1; i < searches.size(); i++) {
                BooleanVector equal = Comparisons.compare(
                        Relation.EQUAL, value, searches.get(i).evaluate(batch, open), true, open);
                choice.take(results.get(i - 1), equal.where(true, open));
                open = equal.whereNot(true, open);
            }
            if (results.size() == searches.size()) {
                choice.take(results.get(results.size() - 1), open);
            }
            return choice.result();
        });
    }

    private static Bound coalesce(Invocation call) {
        List<Bound> values = call.typing().common(call.arguments());
        return call.resultLike(values.get(0), (batch, rows) -> {
            Choice choice = new Choice(values.get(0).type(), batch, rows);
            Selection open = rows;
            for (Bound candidate : values) {
                Vector value = candidate.evaluator().evaluate(batch, open);
                choice.take(value, open.where(row -> !value.isNull(row)));
                open = open.where(value::isNull);
            }
            return choice.result();
        });
    }

    private static Bound in(Invocation call) {
        return call.result(Type.BOOLEAN, Comparisons.in(Candidates.of(call).forEquality()));
    }

    private static Bound raise(Invocation call, boolean stops) {
        Evaluator message = call.text(0).evaluator();
        String blamed = call.blamed();
        return call.result(Type.NULL, (batch, rows) -> {
            TextVector text = message.evaluate(batch, rows).text(rows);
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                Supplier<String> said = () -> call.function() + " was called with " + text.describe(row) + ".";
                batch.fail(row, stops ? RowError.fatal(said) : RowError.raised(blamed, text.string(row), said));
            }
            return new TextBuilder(rows.batchSize()).build();
        });
    }
}
