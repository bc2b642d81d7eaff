package io.keyhit.strategy;

import io.keyhit.data.Batch;
import io.keyhit.data.Vector;
import io.keyhit.expression.Evaluator;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The key by which {@code blocked} chooses the rows to load: a lookup's own equality terms, or its {@code blocking_key}.
 *
 * @param incoming evaluated on the lookup's inputs; null if the key is the probe's own
 * @param query how a database is asked for some keys' rows; null if the whole reference has to be read
 */
public record Blocks(
        @Nullable List<Evaluator> incoming,
        ReferenceTerms reference,
        @Nullable KeyQuery query) {
    /** Some probes by this key, or null if it cannot be computed for one of them. */
    @Nullable
    Probes of(Probes probes) {
        if (incoming == null) {
            return probes;
        }
        Batch apart = probes.batch().select(probes.rows());
        Vector[] keys =
                incoming.stream().map(key -> key.evaluate(apart, probes.rows())).toArray(Vector[]::new);
        return apart.hasErrors()
                ? null
                : new Probes(keys, probes.bounds(), probes.rows(), probes.batch(), probes.lane());
    }
}
