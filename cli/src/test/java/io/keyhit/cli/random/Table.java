package io.keyhit.cli.random;

import java.util.List;
import java.util.Map;

/**
 * A source or a reference, in a file or in the database.
 *
 * @param keys what names it in the job file
 * @param rows its rows, spelled as the program writes them
 * @param orderBy the items of its query's ORDER BY, where they name output columns
 */
record Table(Map<String, Object> keys, List<Row> rows, Order order, List<String> orderBy) {
    enum Order {
        /** The order of {@link #rows}. */
        OWN,
        /** None for a source. A reference goes by {@link #orderBy}, its matched columns, and its returned ones. */
        NONE
    }

    Table(Map<String, Object> keys, List<Row> rows, Order order) {
        this(keys, rows, order, List.of());
    }

    boolean isFile() {
        return keys.containsKey("file");
    }
}
