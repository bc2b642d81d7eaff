package io.keyhit.index;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;

/** Finds the candidates of incoming rows among some stored rows. */
public interface Finder {
    /** The rows that meet the keys and the bounds. A key may be NULL; a bound may not. It is quickest for {@link Pages#TOUCHED_AT_ONCE} rows. */
    Candidates probe(Vector[] keys, Vector[] bounds, Selection rows);

    /** Where the candidates' addresses lead. */
    RowStore store();
}
