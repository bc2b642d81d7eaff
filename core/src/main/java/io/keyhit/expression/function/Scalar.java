package io.keyhit.expression.function;

import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Invocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Turns a formula for one {@link Row} into a function's evaluator. A NULL argument gives NULL unless said otherwise.
 */
final class Scalar {
    /** Sets the result of the current row, leaves it NULL, or throws a {@link BadValue}. */
    interface Formula {
        void compute(Row row);
    }

    private final Invocation call;
    private final List<Bound> arguments;
    private final int[] nullGivesNull;

    private Scalar(Invocation call, List<Bound> arguments, int[] nullGivesNull) {
        this.call = call;
        this.arguments = arguments;
        this.nullGivesNull = nullGivesNull;
    }

    /** The call with its arguments in these types, the last of which repeats. TIMESTAMP lets a date stay a date. */
    static Scalar of(Invocation call, Type... types) {
        List<Bound> arguments = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            Type type = types[Math.min(i, types.length - 1)];
            arguments.add(type.isTime() ? call.time(i) : call.typing().convert(call.argument(i), type));
        }
        return of(call, arguments);
    }

    static Scalar of(Invocation call, List<Bound> arguments) {
        int[] nullable = new int[arguments.size()];
        int count = 0;
        for (int i = 0; i < arguments.size(); i++) {
            Vector constant = arguments.get(i).constant();
            if (constant == null || constant.isNull(0)) {
                nullable[count++] = i;
            }
        }
        return new Scalar(call, arguments, Arrays.copyOf(nullable, count));
    }

    /** Lets the formula see a NULL in any argument but this one. */
    Scalar nullOnlyFrom(int argument) {
        return new Scalar(call, arguments, new int[] {argument});
    }

    Type type(int argument) {
        return arguments.get(argument).type();
    }

    Bound giving(Type type, Formula formula) {
        return givingPerBatch(type, () -> formula);
    }

    /** For a formula with working memory, which threads cannot share. */
    Bound givingPerBatch(Type type, Supplier<Formula> formulas) {
        return call.result(type, (batch, rows) -> {
            Vector[] values = new Vector[arguments.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = arguments.get(i).evaluator().evaluate(batch, rows);
            }
            Row row = new Row(values, type, rows.batchSize());
            Formula formula = formulas.get();
            Selection given = rows;
            for (int argument : nullGivesNull) {
                given = values[argument].notNull(given);
            }
            for (int i = 0; i < given.count(); i++) {
                int index = given.row(i);
                row.moveTo(index);
                try {
                    formula.compute(row);
                } catch (BadValue bad) {
                    row.discard();
                    batch.fail(index, error(bad, values, index));
                }
            }
            return row.results();
        });
    }

    private RowError error(BadValue bad, Vector[] values, int row) {
        String problem = bad.problem();
        if (bad.argument() == BadValue.WHOLE_BATCH) {
            return RowError.fatal(() -> describeCall(values, row) + " " + problem);
        }
        if (bad.argument() == BadValue.WHOLE_CALL) {
            return RowError.badValue(call.blamed(), () -> describeCall(values, row) + " " + problem);
        }
        Bound argument = arguments.get(bad.argument());
        Vector value = values[bad.argument()];
        String column = argument.column().name();
        RowError error =
                RowError.badValue(column.isEmpty() ? call.blamed() : column, () -> value.describe(row) + " " + problem);
        return argument.provenance()
                .blame(argument.source() == Bound.Source.REFERENCE ? error.ofReference() : error, value, row);
    }

    private String describeCall(Vector[] values, int row) {
        return call.function() + "("
                + Wording.list(
                        Arrays.stream(values).map(value -> value.describe(row)).toList()) + ")";
    }
}
