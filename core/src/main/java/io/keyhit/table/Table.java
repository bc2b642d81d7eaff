package io.keyhit.table;

import io.keyhit.flow.Chunks;
import io.keyhit.storage.Scratch;
import io.keyhit.value.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open source or reference. */
public interface Table extends AutoCloseable {
    /** What messages call it. */
    String name();

    Schema schema();

    /** Its rows. Bad ones come with their errors. */
    Chunks scan();

    /** Whether it can be scanned more than once, which a pipe cannot. */
    default boolean isRepeatable() {
        return false;
    }

    /** Makes it so, by a copy if need be. It must not have been scanned yet, or be repeatable already. */
    default void makeRepeatable(Scratch scratch) {}

    /**
     * Null if its rows come in an order of their own. Otherwise they have none, and are ordered by value: first by these
     * columns, if there are any.
     */
    default @Nullable List<OrderItem> valueOrder() {
        return null;
    }

    /** A guess, or -1. */
    default long estimatedRows() {
        return -1;
    }

    /** How much has been read, from 0 to 1, or -1 if its size is not known. May be called from any thread. */
    default double progress() {
        return -1;
    }

    /** What was passed over, for the summary, as in "2 blank lines". */
    default List<String> skipped() {
        return List.of();
    }

    @Override
    void close();
}
