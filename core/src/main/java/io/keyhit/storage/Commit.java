package io.keyhit.storage;

import io.keyhit.error.KeyhitException;

/** Changes to a database that are ready, and take effect in one step. */
public interface Commit {
    /** What messages call it. */
    String name();

    /** A failure means that nothing has changed, unless its owner is {@code PARTLY_PUBLISHED}. */
    void commit();

    /** Any failure as one with a message, for when it has to be told along with what is committed already. */
    static KeyhitException explained(Throwable failure) {
        return failure instanceof KeyhitException known
                ? known
                : new KeyhitException(
                        KeyhitException.Owner.MACHINE,
                        failure instanceof OutOfMemoryError
                                ? "the run ran out of memory."
                                : "the run failed unexpectedly: " + failure,
                        failure);
    }
}
