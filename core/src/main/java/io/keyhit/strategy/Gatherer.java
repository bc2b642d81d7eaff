package io.keyhit.strategy;

import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Lane;
import io.keyhit.lookup.Probes;
import org.jspecify.annotations.Nullable;

/**
 * A strategy that has to know all probes before it can answer one. It gets them from a <em>rehearsal</em>: a pass of the
 * source through the steps before its lookup, which writes nothing. The real pass then brings the same probes, so rejects,
 * failures and the order of rows need nothing of their own.
 */
public interface Gatherer {
    /** All threads call this, for every batch. */
    void gather(Probes probes, Lane lane);

    /** Reads the reference, and returns what serves the gathered probes. Null if they or their rows prove too many. */
    @Nullable
    Server prepare();

    static KeyhitException sourceChanged(String lookup) {
        return KeyhitException.machine(
                "lookup " + lookup
                        + " reads the source twice, and its rows were not the same the second time. Run the job when the source is at rest, or give the lookup strategy: cached.");
    }
}
