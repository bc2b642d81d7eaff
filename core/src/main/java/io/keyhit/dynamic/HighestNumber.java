package io.keyhit.dynamic;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Watches the rows of a reference pass, and notes the highest value in its sequence column. */
public final class HighestNumber implements Evaluator {
    private final Evaluator numbers;
    private final int position;
    private @Nullable BigDecimal highest;

    /** As an evaluator it gives the column at {@code position} as it is. {@code numbers} reads that as numbers. */
    public HighestNumber(int position, Evaluator numbers) {
        this.position = position;
        this.numbers = numbers;
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        NumberVector values = (NumberVector) numbers.evaluate(batch, rows);
        Selection present = values.notNull(rows);
        int best = -1;
        for (int i = 0; i < present.count(); i++) {
            best = best < 0 || values.compare(present.row(i), values, best) > 0 ? present.row(i) : best;
        }
        if (best >= 0) {
            note(values.decimal(best));
        }
        return batch.column(position);
    }

    public synchronized void note(BigDecimal value) {
        highest = highest == null ? value : highest.max(value);
    }

    /** The highest so far, rounded down; 0 if there has been none. */
    public synchronized BigInteger value() {
        return highest == null
                ? BigInteger.ZERO
                : highest.setScale(0, RoundingMode.FLOOR).toBigInteger();
    }
}
