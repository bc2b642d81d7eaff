package io.keyhit.expression;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.value.Conversion;
import io.keyhit.value.Provenance;
import java.util.function.Supplier;

/** An operand in another type. A value that does not fit is a bad value in {@code column}. */
public record Converted(
        Evaluator operand, Conversion conversion, String column, boolean inReference, Provenance provenance)
        implements Evaluator {
    public Converted(Evaluator operand, Conversion conversion, String column, boolean inReference) {
        this(operand, conversion, column, inReference, Provenance.NONE);
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        Vector values = operand.evaluate(batch, rows);
        return conversion.apply(values, rows, new Conversion.Misfits() {
            @Override
            public void add(int row, Supplier<String> problem) {
                RowError error = RowError.badValue(column, problem);
                batch.fail(row, provenance.blame(inReference ? error.ofReference() : error, values, row));
            }

            @Override
            public void stop(int row, Supplier<String> problem) {
                RowError error =
                        RowError.fatal(RowError.badValue(column, problem).message());
                batch.fail(row, provenance.blame(error, values, row));
            }
        });
    }
}
