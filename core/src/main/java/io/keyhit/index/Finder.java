package io.keyhit.index;

import io.keyhit.data.Selection;
import java.util.List;

/** Finds the candidates of incoming rows among some stored rows. */
public interface Finder {
    /** The rows that meet the keys and the bounds. It is quickest for {@link Pages#TOUCHED_AT_ONCE} rows. */
    Candidates probe(Probe probe, Selection rows);

    /** Where the candidates' addresses lead. */
    RowStore store();

    /** The indexes that hold all its rows; none if it only serves one batch. */
    default List<Index> wholeIndexes() {
        return List.of();
    }
}
