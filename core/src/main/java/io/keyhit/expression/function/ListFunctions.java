package io.keyhit.expression.function;

import static io.keyhit.data.Type.DATE;
import static io.keyhit.data.Type.INTEGER;
import static io.keyhit.data.Type.NUMBER;
import static io.keyhit.data.Type.TIMESTAMP;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.BuiltIn;
import io.keyhit.expression.Comparisons;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Invocation;
import io.keyhit.expression.Relation;
import java.util.List;

/** Functions that find or pick one value of a list. A picked value keeps its spelling. */
final class ListFunctions {
    static final List<BuiltIn> ALL = List.of(
            new BuiltIn(
                    "CHOOSE(index, value, ...)",
                    "The value at the index, counting from 1, or NULL if there is none. The others are not evaluated.",
                    ListFunctions::choose),
            new BuiltIn(
                    "GREATEST(value, ... [, case_flag])",
                    "The greatest value as it is spelled, the first of equal ones, or NULL if any is NULL. The flag is that of `IN`.",
                    call -> extreme(call, 1)),
            new BuiltIn(
                    "INDEXOF(value, candidate, ... [, case_flag])",
                    "The number of the first candidate that equals the value, or 0. The flag is that of `IN`.",
                    ListFunctions::indexOf),
            new BuiltIn(
                    "LEAST(value, ... [, case_flag])",
                    "As `GREATEST`, but the least value.",
                    call -> extreme(call, -1)));

    private ListFunctions() {}

    private static Bound choose(Invocation call) {
        Evaluator index = Scalar.of(call, List.of(call.number(0)))
                .giving(INTEGER, row -> row.setWhole(row.whole(0)))
                .evaluator();
        List<Bound> values = call.typing().common(call.arguments().subList(1, call.count()));
        return call.resultLike(values.get(0), (batch, rows) -> {
            NumberVector indexes = (NumberVector) index.evaluate(batch, rows);
            Choice choice = new Choice(values.get(0).type(), batch, rows);
            for (int i = 0; i < values.size(); i++) {
                int number = i + 1;
                choice.take(values.get(i), rows.where(row -> indexes.isSmall(row) && indexes.unscaled(row) == number));
            }
            return choice.result();
        });
    }

    private static Bound indexOf(Invocation call) {
        List<Evaluator> operands = Binder.evaluators(Candidates.of(call).forEquality());
        return call.result(INTEGER, (batch, rows) -> {
            Vector value = operands.get(0).evaluate(batch, rows);
            NumberVector indexes = new NumberVector(rows.batchSize());
            Selection open = rows.where(row -> !value.isNull(row));
            for (int i = 1; i < operands.size(); i++) {
                BooleanVector equal = Comparisons.compare(
                        Relation.EQUAL, value, operands.get(i).evaluate(batch, open), false, open);
                fill(indexes, equal.where(true, open), i);
                open = equal.whereNot(true, open);
            }
            fill(indexes, open, 0);
            return indexes;
        });
    }

    private static void fill(NumberVector numbers, Selection rows, int value) {
        for (int i = 0; i < rows.count(); i++) {
            numbers.set(rows.row(i), value, 0);
        }
    }

    private static Bound extreme(Invocation call, int sign) {
        Candidates candidates = Candidates.of(call);
        List<Bound> operands = candidates.forOrder();
        // Where no value has been sampled, the compared text only stands for the values.
        boolean byKeys = operands.getFirst().type().isText() && candidates.areUnsampled();
        List<Bound> results = byKeys ? call.typing().common(candidates.values()) : operands;
        Type type = byKeys ? results.getFirst().type() : narrowest(call, operands);
        Evaluator extreme = (batch, rows) -> {
            Vector[] values = new Vector[operands.size()];
            Vector[] keys = new Vector[values.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = operands.get(i).evaluator().evaluate(batch, rows);
                keys[i] = values[i] instanceof TextVector text
                        ? candidates.collation().normalize(text, rows)
                        : values[i];
                values[i] = byKeys ? results.get(i).evaluator().evaluate(batch, rows) : values[i];
            }
            int[] winners = new int[rows.batchSize()];
            for (int i = 0; i < rows.count(); i++) {
                winners[rows.row(i)] = winner(keys, rows.row(i), sign);
            }
            Choice choice = new Choice(type, batch, rows);
            for (int i = 0; i < values.length; i++) {
                int operand = i;
                choice.take(values[i], rows.where(row -> winners[row] == operand));
            }
            return choice.result();
        };
        return byKeys ? call.resultLike(results.getFirst(), extreme) : call.result(type, extreme);
    }

    /** Comparison widens integers and dates, but one chosen from among them is still an integer or a date. */
    private static Type narrowest(Invocation call, List<Bound> operands) {
        Type compared = operands.get(0).type();
        boolean integers = true;
        boolean dates = compared == TIMESTAMP;
        for (int i = 0; i < operands.size(); i++) {
            integers &= operands.get(i).type() == INTEGER;
            dates = dates && call.time(i).type() == DATE;
        }
        return integers ? INTEGER : dates ? DATE : compared.isNumber() ? NUMBER : compared;
    }

    /** The index of the extreme key, or -1 if any is NULL. */
    private static int winner(Vector[] keys, int row, int sign) {
        int winner = 0;
        for (int i = 0; i < keys.length; i++) {
            if (keys[i].isNull(row)) {
                return -1;
            }
            if (i > 0 && Integer.signum(keys[i].compare(row, keys[winner], row)) == sign) {
                winner = i;
            }
        }
        return winner;
    }
}
