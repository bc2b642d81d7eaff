package io.keyhit.data;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a message says that the cause of a row's error is.
 *
 * @param advice sentences to put after the error's own, each with a space before it
 */
public record Trace(String place, String advice) {
    /** The message of an error whose cause may be in another table than its row. */
    public interface Message extends Supplier<String> {
        /** Null if the cause is in the row itself. This may read the other table. */
        @Nullable
        Trace trace(Origin origin, int row);
    }

    /** The place in the other table, or else {@code ownPlace}. */
    public static Trace of(RowError error, Origin origin, int row, String ownPlace) {
        Trace trace = error.message() instanceof Message message ? message.trace(origin, row) : null;
        return trace != null ? trace : new Trace(ownPlace, "");
    }
}
