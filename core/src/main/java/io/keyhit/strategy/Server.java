package io.keyhit.strategy;

import io.keyhit.index.Index;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.Matcher;
import java.util.List;

/** A matcher that can account for itself. */
public interface Server extends Matcher {
    /** The strategy that it has turned out to be. */
    Strategy strategy();

    /** The reference rows that it has taken in so far. */
    long rows();

    /** The most memory that they have taken. */
    long bytes();

    /** The indexes that hold the whole reference; none if it only ever has a part. */
    default List<Index> wholeIndexes() {
        return List.of();
    }

    /** How many rows a batch may have, given how long the reference's are. */
    default int rowsABatch() {
        return Integer.MAX_VALUE;
    }

    /** Called before each pass over the source. */
    default void rewind() {}

    /** Called after the last probe, before anything is published. */
    default void finish() {}
}
