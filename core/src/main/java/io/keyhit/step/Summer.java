package io.keyhit.step;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.expression.Arithmetic;

/** {@code SUM}, exactly. */
public final class Summer implements Accumulator {
    private NumberVector sums = new NumberVector(0);
    private int capacity;

    @Override
    public Update prepare(Vector[] values, Selection rows) {
        NumberVector numbers = (NumberVector) values[0];
        return groupOfRow -> {
            for (int i = 0; i < rows.count(); i++) {
                add(groupOfRow[rows.row(i)], numbers, rows.row(i));
            }
            return 0;
        };
    }

    private void add(int group, NumberVector numbers, int row) {
        if (sums.addAtSameScale(group, numbers, row)) {
            return;
        }
        boolean added = sums.isSmall(group)
                && numbers.isSmall(row)
                && Arithmetic.applySmall(
                        '+',
                        sums.unscaled(group),
                        sums.scale(group),
                        numbers.unscaled(row),
                        numbers.scale(row),
                        sums,
                        group);
        if (added) {
            return;
        }
        if (sums.isNull(group)) {
            sums.copy(group, numbers, row);
        } else {
            sums.set(group, sums.decimal(group).add(numbers.decimal(row)));
        }
    }

    @Override
    public int bytesAGroup() {
        return Long.BYTES + 1;
    }

    @Override
    public void grow(int groups) {
        NumberVector larger = new NumberVector(groups);
        for (int group = 0; group < capacity; group++) {
            larger.copy(group, sums, group);
        }
        sums = larger;
        capacity = groups;
    }

    @Override
    public NumberVector results(int from, int count) {
        NumberVector results = new NumberVector(count);
        for (int i = 0; i < count; i++) {
            results.copy(i, sums, from + i);
        }
        return results;
    }
}
