package io.keyhit.index;

import io.keyhit.data.Selection;

/** The reference rows that may match each row of one batch, given out in the order of matches as they are asked for. */
public interface Candidates {
    /** The rows that may have any. A <em>probe</em> is an index into this selection. */
    Selection rows();

    /**
     * Adds up to {@code limit} more of a probe's candidates, for which there is room, and says whether more may follow.
     * Once it has said no, it must not be asked for that probe again.
     */
    boolean next(int probe, int limit, Pairs pairs);
}
