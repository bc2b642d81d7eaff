package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;

/** Text as a CHAR column would give it back: without the spaces at its end. */
record Unpadded(Evaluator value) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        TextVector text = value.evaluate(batch, rows).text(rows);
        Selection present = text.notNull(rows);
        TextBuilder unpadded = new TextBuilder(rows.batchSize());
        for (int i = 0; i < present.count(); i++) {
            long slice = text.slice(present.row(i));
            int end = Slice.end(slice);
            while (end > Slice.start(slice) && text.bytes()[end - 1] == ' ') {
                end--;
            }
            unpadded.append(text.bytes(), Slice.start(slice), end - Slice.start(slice));
            unpadded.end(present.row(i));
        }
        return unpadded.build();
    }
}
