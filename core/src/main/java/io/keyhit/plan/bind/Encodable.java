package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.plan.setup.Destination;
import io.keyhit.value.Provenance;
import java.nio.charset.CharsetEncoder;

/** Passes a column on, and stops the run at the first row whose text a target's encoding cannot hold. */
record Encodable(int position, String column, Provenance provenance, Destination destination) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        Vector values = batch.column(position);
        TextVector text = values.text(rows);
        CharsetEncoder encoder = destination.encoding().newEncoder();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (!encoder.canEncode(text.string(row))) {
                batch.fail(
                        row,
                        provenance.blame(
                                RowError.fatal(
                                        () -> "column " + column + " holds " + text.describe(row)
                                                + ", which the encoding " + destination.encoding() + " of "
                                                + destination.name()
                                                + " cannot hold. Write the file as UTF-8, or replace the character in a derive step."),
                                values,
                                row));
            }
        }
        return values;
    }
}
