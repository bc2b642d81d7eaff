package io.keyhit.storage;

/** Changes to a database that are ready, and take effect in one step. */
public interface Commit {
    /** What messages call it. */
    String name();

    /** A failure means that nothing has changed, unless its owner is {@code PARTLY_PUBLISHED}. */
    void commit();
}
