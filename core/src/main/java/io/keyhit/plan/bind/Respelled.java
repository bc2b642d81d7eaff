package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.value.TimeFormat;
import org.jspecify.annotations.Nullable;

/** Values as a reference's column would give them back: in its declared format, or else as Keyhit spells their type. */
record Respelled(Evaluator value, Type type, @Nullable TimeFormat format) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        ValueVector values = (ValueVector) value.evaluate(batch, rows);
        Selection present = values.notNull(rows);
        // A date with a time of day keeps it, so that writing it back is refused rather than cutting it.
        boolean hasTime = type == Type.DATE
                && !present.where(row -> ((TimeVector) values).seconds(row) % TimeVector.SECONDS_A_DAY != 0)
                        .isEmpty();
        ValueVector copy = (hasTime ? Type.TIMESTAMP : type).newVector(rows.batchSize());
        TextBuilder text = new TextBuilder(format == null ? 0 : rows.batchSize());
        for (int i = 0; i < present.count(); i++) {
            int row = present.row(i);
            copy.copy(row, values, row);
            if (format != null) {
                format.format(((TimeVector) values).dateTime(row), text);
                text.end(row);
            }
        }
        copy.setWritten(format == null ? null : text.build());
        return copy;
    }
}
