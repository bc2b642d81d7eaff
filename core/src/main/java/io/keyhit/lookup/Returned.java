package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Evaluator;
import io.keyhit.value.Provenance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that a lookup adds.
 *
 * @param position its position in the reference
 * @param fallback its value in a row that continues without a match, or null for NULL
 */
public record Returned(int position, Type type, @Nullable Evaluator fallback, Provenance provenance) {
    /** The values in the rows that are marked as answered, and the fallback in the others. */
    Vector orFallback(Vector values, byte[] answered, Batch batch, Selection rows) {
        Selection lacking = fallback == null ? null : rows.marked(answered, (byte) 0, true);
        if (fallback == null || lacking == null || lacking.isEmpty()) {
            return values;
        }
        List<Vector> parts = List.of(values, fallback.evaluate(batch, lacking));
        return Vectors.merge(type, parts, List.of(rows.marked(answered, (byte) 0, false), lacking), answered.length);
    }
}
