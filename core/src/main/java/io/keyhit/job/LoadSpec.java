package io.keyhit.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database table to write, and how.
 *
 * @param where the rows that {@code replace} deletes, in SQL; null for all
 * @param needsRow whether a key that the table lacks stops the run
 */
public record LoadSpec(
        Text connection, Text table, Mode mode, @Nullable Text where, List<Text> keys, boolean needsRow)
        implements TargetLocation {
    public enum Mode {
        APPEND,
        CREATE,
        REPLACE,
        UPDATE,
        UPSERT,
        DELETE;

        public boolean goesByKeys() {
            return this == UPDATE || this == UPSERT || this == DELETE;
        }
    }
}
