package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import java.math.BigDecimal;
import java.util.Arrays;

/** Hands on each row several times, with the number of the copy in a column. */
public final class Repeat extends Step {
    private static final int MOST_ROWS = 4096;
    private static final BigDecimal MOST_TIMES = BigDecimal.valueOf(Integer.MAX_VALUE);

    private final int position;
    private final int width;
    private final Settler settler;

    /** The batches have {@code width} columns and then the one that {@link #checked} gives. The number goes to {@code position}. */
    public Repeat(int position, int width, Settler settler, Operator next) {
        super(next);
        this.position = position;
        this.width = width;
        this.settler = settler;
    }

    /** The number of copies, with an error for the rows in which it is none. */
    public static Evaluator checked(Evaluator times) {
        return (batch, rows) -> {
            NumberVector numbers = (NumberVector) times.evaluate(batch, rows);
            Selection given = numbers.notNull(batch.sound(rows));
            for (int i = 0; i < given.count(); i++) {
                int row = given.row(i);
                if (!numbers.isWhole(row)
                        || numbers.signum(row) < 0
                        || numbers.decimal(row).compareTo(MOST_TIMES) > 0) {
                    batch.fail(
                            row,
                            RowError.badValue(
                                    "times",
                                    () -> numbers.describe(row) + " is not a whole number from 0 to " + MOST_TIMES
                                            + "."));
                }
            }
            return numbers;
        };
    }

    @Override
    public void push(Batch batch, Lane lane) {
        NumberVector times = (NumberVector) batch.column(width);
        int[] parents = new int[MOST_ROWS];
        int[] copies = new int[MOST_ROWS];
        int count = 0;
        for (int i = 0; i < batch.rows().count(); i++) {
            int row = batch.rows().row(i);
            int wanted = times.isNull(row) ? 0 : times.decimal(row).intValue();
            settler.countDropped(wanted == 0 ? 1 : 0);
            settler.tally().add(Tally.Event.ADDED, Math.max(0, wanted - 1));
            for (int copy = 0; copy < wanted; copy++) {
                if (count == MOST_ROWS) {
                    next.push(copied(batch, parents, copies, count, false), lane);
                    count = 0;
                }
                parents[count] = row;
                copies[count++] = copy;
            }
        }
        next.push(copied(batch, parents, copies, count, batch.endsChunk()), lane);
    }

    private Batch copied(Batch batch, int[] parents, int[] copies, int count, boolean endsChunk) {
        Vector[] columns = Arrays.copyOf(
                Vectors.take(Arrays.copyOf(batch.columns(), width), parents, count), Math.max(width, position + 1));
        NumberVector numbers = new NumberVector(count);
        for (int i = 0; i < count; i++) {
            numbers.set(i, copies[i] + 1L, 0);
        }
        columns[position] = numbers;
        return new Batch(columns, Selection.all(count), batch.origin().multiplied(parents, copies, count), endsChunk);
    }
}
