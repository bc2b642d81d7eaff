package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes columns as {@link Derive} does, where some read values of the row before. So it takes the rows in order. */
public final class Carry extends Step {
    /**
     * What the step computes. Its expressions find, after the first {@code width} columns, one that says whether the row is
     * the first, and then one for each carried value.
     *
     * @param read the positions of the columns that the expressions name
     * @param carried what a row leaves for the next, in the {@code carriedTypes}
     * @param isShift whether the carried values are known before the step, so that a whole batch can be computed at once
     */
    public record Program(
            List<Derive.Output> outputs,
            List<Type> types,
            Set<Integer> read,
            List<Evaluator> carried,
            List<Type> carriedTypes,
            boolean isShift) {}

    private static final Selection ONE = Selection.all(1);
    private static final int[] FIRST_COPY = {0};

    private final Program program;
    private final int width;
    private final Settler settler;
    private final Turns turns = new Turns();
    /** Vectors of one row. */
    private Vector[] previous;

    private boolean started;

    public Carry(Program program, Settler settler, Operator next) {
        super(next);
        this.program = program;
        this.width = program.types().size();
        this.settler = settler;
        this.previous = Vectors.nulls(program.carriedTypes(), 1);
    }

    @Override
    public void push(Batch batch, Lane lane) {
        turns.await(lane);
        Vector[] columns = program.isShift() && !batch.rows().isEmpty() ? atOnce(batch) : null;
        if (columns == null) {
            columns = rowByRow(batch);
        }
        previous = Vectors.copy(previous, program.carriedTypes(), ONE);
        turns.passAfter(batch, lane);
        settler.pass(batch.withColumns(columns), lane, next);
    }

    /** Null if some row is bad, since the row after it has then seen the wrong values. */
    private Vector @Nullable [] atOnce(Batch batch) {
        Selection rows = batch.rows();
        Selection head = rows.slice(0, 1);
        Selection rest = rows.slice(1, rows.count());
        int[] before = new int[batch.size()];
        Arrays.fill(before, rows.row(0));
        for (int i = 1; i < rows.count(); i++) {
            before[rows.row(i)] = rows.row(i - 1);
        }
        Vector[] columns = Arrays.copyOf(batch.columns(), width + 1 + previous.length);
        Batch trial = new Batch(columns, rows, batch.origin(), false);
        columns[width] = firstRows(rows);
        Vector[] carried = carried(trial);
        for (int i = 0; i < carried.length; i++) {
            columns[width + 1 + i] = Vectors.merge(
                    program.carriedTypes().get(i),
                    List.of(Vectors.repeat(previous[i], batch.size()), carried[i].take(before, before.length)),
                    List.of(head, rest),
                    batch.size());
        }
        compute(trial, columns);
        if (trial.hasErrors()) {
            return null;
        }
        previous = Vectors.take(carried, new int[] {rows.row(rows.count() - 1)}, 1);
        started = true;
        return Arrays.copyOf(columns, width);
    }

    private Vector[] rowByRow(Batch batch) {
        List<Gathered> results = new ArrayList<>();
        for (Derive.Output output : program.outputs()) {
            results.add(new Gathered(program.types().get(output.position()), batch.size()));
        }
        for (int i = 0; i < batch.rows().count(); i++) {
            int[] row = {batch.rows().row(i)};
            Vector[] columns = new Vector[width + 1 + previous.length];
            for (int position : program.read()) {
                columns[position] = batch.column(position).take(row, 1);
            }
            columns[width] = firstRows(ONE);
            System.arraycopy(previous, 0, columns, width + 1, previous.length);
            Batch one = new Batch(columns, ONE, batch.origin().multiplied(row, FIRST_COPY, 1), false);
            compute(one, columns);
            Vector[] carried = carried(one);
            RowError error = one.error(0);
            if (error != null) {
                batch.fail(row[0], error);
                continue;
            }
            previous = carried;
            started = true;
            for (int output = 0; output < results.size(); output++) {
                results.get(output)
                        .set(row[0], columns[program.outputs().get(output).position()]);
            }
        }
        Vector[] columns = Arrays.copyOf(batch.columns(), width);
        for (int output = 0; output < results.size(); output++) {
            columns[program.outputs().get(output).position()] =
                    results.get(output).build();
        }
        return columns;
    }

    private Vector firstRows(Selection rows) {
        BooleanVector first = new BooleanVector(rows.batchSize());
        first.set(rows.row(0), !started);
        return first;
    }

    private void compute(Batch batch, Vector[] columns) {
        for (Derive.Output output : program.outputs()) {
            columns[output.position()] = output.value().evaluate(batch, batch.sound(batch.rows()));
        }
    }

    private Vector[] carried(Batch batch) {
        Vector[] values = new Vector[previous.length];
        Arrays.setAll(values, i -> program.carried().get(i).evaluate(batch, batch.sound(batch.rows())));
        return values;
    }

    /** A column that is put together from single values, each in its own spelling. */
    private static final class Gathered {
        private final @Nullable ValueVector values;
        private final TextBuilder texts;
        private boolean spelled;

        Gathered(Type type, int size) {
            this.values = type.isText() ? null : type.newVector(size);
            this.texts = new TextBuilder(size);
        }

        void set(int row, Vector value) {
            texts.set(row, value.text(ONE), 0);
            if (values != null) {
                values.copy(row, (ValueVector) value, 0);
                spelled |= ((ValueVector) value).written() != null;
            }
        }

        Vector build() {
            if (values == null) {
                return texts.build();
            }
            values.setWritten(spelled ? texts.build() : null);
            return values;
        }
    }
}
