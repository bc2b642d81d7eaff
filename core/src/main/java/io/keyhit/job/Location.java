package io.keyhit.job;

import io.keyhit.table.Table;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a table is read from. */
public sealed interface Location {
    /** Paths and globs or, if it is {@code indirect}, the one path of a file that lists them. */
    record File(List<Text> paths, boolean indirect, FileOptions options) implements Location {}

    /** A {@code table} or a {@code query}, never both, and a filter in SQL. */
    record Relation(
            Text connection,
            @Nullable Text table,
            @Nullable Text query,
            @Nullable Text where) implements Location {}

    /** Rows of the calling program, which messages and persistent caches know by a name. */
    record Supplied(String name, Function<Conversions, Table> opener) implements Location {}

    /** The source of a job whose caller brings the rows, and takes back those of its targets and rejects. */
    record Announced(String name, Schema schema, long estimatedRows) implements Location {
        public Announced(String name, Schema schema) {
            this(name, schema, -1);
        }
    }
}
