package io.keyhit.table;

import io.keyhit.flow.Chunks;
import io.keyhit.value.Schema;

/** A source of which only the columns are known, since its rows are brought to the job rather than read by it. */
public record AnnouncedTable(String name, Schema schema, long estimatedRows) implements Table {
    @Override
    public Chunks scan() {
        throw new IllegalStateException("the rows of " + name + " are brought by the caller");
    }

    @Override
    public void close() {}
}
