package io.keyhit.lookup;

import io.keyhit.error.DamagedFile;
import io.keyhit.index.Finder;

/**
 * A strategy at work. It only supplies reference rows, and knows nothing of conditions or policies, so it cannot change
 * what a match means.
 */
public interface Matcher {
    /** Something that has every candidate of these probes. All threads call this, for every batch, even an empty one. */
    Finder serve(Probes probes);

    /** Hears of probes as they are made, also of those that a dynamic cache answers itself. */
    default void notice(Probes probes) {}

    /** Called when what it has served turns out damaged. Returns if it can now serve the same probes again. */
    default void recover(DamagedFile damage) {
        throw damage;
    }
}
