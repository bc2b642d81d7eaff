package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import org.jspecify.annotations.Nullable;

/**
 * What one batch asks of a reference.
 *
 * @param keys the values that must be equal, which may be NULL
 * @param bounds the values in inequalities, which are not NULL in the selected rows
 * @param batch the lookup's inputs, which shares its errors with the batch that they came from
 * @param lane null for a call in an expression, which does not see every batch
 */
public record Probes(
        Vector[] keys,
        Vector[] bounds,
        Selection rows,
        Batch batch,
        @Nullable Lane lane) {
    /** The rows that can have a match: those without a NULL key, unless {@code nullsEqual}. */
    public Selection matchable(boolean nullsEqual) {
        Selection matchable = rows;
        for (int i = 0; i < keys.length && !nullsEqual; i++) {
            matchable = keys[i].notNull(matchable);
        }
        return matchable;
    }
}
