package io.keyhit.expression;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import java.util.List;

/** Three-valued logic. An operand is evaluated only for the rows that the earlier ones left open. */
public final class Logic {
    private Logic() {}

    public static Evaluator all(List<Evaluator> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : connective(conditions, false);
    }

    static Evaluator any(List<Evaluator> conditions) {
        return connective(conditions, true);
    }

    private static Evaluator connective(List<Evaluator> conditions, boolean decisive) {
        return (batch, rows) -> {
            BooleanVector result = filled(rows, !decisive);
            Selection open = rows;
            for (Evaluator condition : conditions) {
                open = absorb(result, (BooleanVector) condition.evaluate(batch, open), decisive, open);
            }
            return result;
        };
    }

    static BooleanVector filled(Selection rows, boolean value) {
        BooleanVector result = new BooleanVector(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            result.set(rows.row(i), value);
        }
        return result;
    }

    /** Takes one more operand into an AND or an OR, and returns the rows that it did not decide. */
    static Selection absorb(BooleanVector result, BooleanVector operand, boolean decisive, Selection open) {
        Selection telling = operand.whereNot(!decisive, open);
        for (int i = 0; i < telling.count(); i++) {
            result.copy(telling.row(i), operand, telling.row(i));
        }
        return operand.whereNot(decisive, open);
    }

    static Evaluator not(Evaluator condition) {
        return (batch, rows) -> {
            BooleanVector operand = (BooleanVector) condition.evaluate(batch, rows);
            BooleanVector result = new BooleanVector(rows.batchSize());
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                if (!operand.isNull(row)) {
                    result.set(row, !operand.isTrue(row));
                }
            }
            return result;
        };
    }

    public static Evaluator isNull(Evaluator value) {
        return (batch, rows) -> {
            Vector operand = value.evaluate(batch, rows);
            BooleanVector result = new BooleanVector(rows.batchSize());
            for (int i = 0; i < rows.count(); i++) {
                result.set(rows.row(i), operand.isNull(rows.row(i)));
            }
            return result;
        };
    }
}
