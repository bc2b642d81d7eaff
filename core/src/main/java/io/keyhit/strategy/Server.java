package io.keyhit.strategy;

import io.keyhit.lookup.Matcher;

/** A matcher that can account for itself. */
public interface Server extends Matcher {
    /** The reference rows that it has taken in so far. */
    long rows();

    /** The most memory that they have taken. */
    long bytes();

    /** How many rows a batch may have, given how long the reference's are. */
    default int rowsABatch() {
        return Integer.MAX_VALUE;
    }
}
