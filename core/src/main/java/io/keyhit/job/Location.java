package io.keyhit.job;

import org.jspecify.annotations.Nullable;

/** Where a table is read from. */
public sealed interface Location {
    record File(Text path, CsvOptions options) implements Location {}

    /** A {@code table} or a {@code query}, never both, and a filter in SQL. */
    record Relation(
            Text connection,
            @Nullable Text table,
            @Nullable Text query,
            @Nullable Text where) implements Location {}
}
