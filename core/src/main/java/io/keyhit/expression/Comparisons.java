package io.keyhit.expression;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.value.Collation;
import java.util.Collections;
import java.util.List;

/** Compares operands that {@link Typing#comparable} has prepared. */
public final class Comparisons {
    private Comparisons() {}

    static Evaluator compare(Relation relation, List<Bound> operands, Collation collation) {
        Evaluator left = operands.get(0).evaluator();
        Evaluator right = operands.get(1).evaluator();
        boolean nullsEqual = collation.nullsEqual() && relation == Relation.EQUAL;
        return (batch, rows) ->
                compare(relation, left.evaluate(batch, rows), right.evaluate(batch, rows), nullsEqual, rows);
    }

    /** A NULL operand gives NULL, except that two give true if {@code nullsEqual}. */
    public static BooleanVector compare(
            Relation relation, Vector left, Vector right, boolean nullsEqual, Selection rows) {
        if (left instanceof TextVector text && !relation.orders()) {
            return equality(relation == Relation.EQUAL, text, (TextVector) right, nullsEqual, rows);
        }
        BooleanVector result = new BooleanVector(rows.batchSize());
        Selection given = right.notNull(left.notNull(rows));
        for (int i = 0; i < given.count(); i++) {
            int row = given.row(i);
            result.setBit(row, relation.bit(left.compare(row, right, row)));
        }
        for (int i = 0; i < rows.count() && nullsEqual && given != rows; i++) {
            if (left.isNull(rows.row(i)) && right.isNull(rows.row(i))) {
                result.set(rows.row(i), true);
            }
        }
        return result;
    }

    /** Text that need not be ordered is mostly told apart by its length or its first word, without a branch. */
    private static BooleanVector equality(
            boolean wanted, TextVector left, TextVector right, boolean nullsEqual, Selection rows) {
        BooleanVector result = new BooleanVector(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            long a = left.slice(row);
            long b = right.slice(row);
            if (!Slice.isNull(a | b)) {
                int length = Slice.length(a);
                long firstBytes = Words.firstBytes(Math.min(length, Long.BYTES - 1));
                long difference = (length ^ Slice.length(b))
                        | ((Words.get(left.bytes(), Slice.start(a)) ^ Words.get(right.bytes(), Slice.start(b)))
                                & firstBytes);
                if ((difference | ((length - Long.BYTES) >>> 31)) == 0) {
                    difference =
                            Words.same(left.bytes(), Slice.start(a), right.bytes(), Slice.start(b), length) ? 0 : 1;
                }
                result.setBit(row, (int) ((difference | -difference) >>> 63) ^ (wanted ? 1 : 0));
            } else if (nullsEqual && Slice.isNull(a & b)) {
                result.set(row, true);
            }
        }
        return result;
    }

    static Evaluator between(List<Bound> operands) {
        return againstEach(operands, List.of(Relation.AT_LEAST, Relation.AT_MOST), false);
    }

    /** Whether the first operand equals any other. */
    public static Evaluator in(List<Bound> operands) {
        return againstEach(operands, Collections.nCopies(operands.size() - 1, Relation.EQUAL), true);
    }

    /** An AND or an OR of comparisons that evaluates their shared left side once, since it may probe a lookup. */
    private static Evaluator againstEach(List<Bound> operands, List<Relation> relations, boolean decisive) {
        List<Evaluator> evaluators = Binder.evaluators(operands);
        return (batch, rows) -> {
            Vector value = evaluators.get(0).evaluate(batch, rows);
            BooleanVector result = Logic.filled(rows, !decisive);
            Selection open = rows;
            for (int i = 0; i < relations.size(); i++) {
                Vector other = evaluators.get(i + 1).evaluate(batch, open);
                open = Logic.absorb(result, compare(relations.get(i), value, other, false, open), decisive, open);
            }
            return result;
        };
    }
}
