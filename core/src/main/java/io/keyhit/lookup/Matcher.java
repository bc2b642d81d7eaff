package io.keyhit.lookup;

import io.keyhit.index.Finder;

/**
 * A strategy at work. It only supplies reference rows, and knows nothing of conditions or policies, so it cannot change
 * what a match means.
 */
public interface Matcher {
    /** Something that has every candidate of these probes. All threads call this, for every batch, even an empty one. */
    Finder serve(Probes probes);
}
