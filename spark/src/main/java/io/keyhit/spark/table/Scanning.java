package io.keyhit.spark.table;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.flow.Cursor;
import io.keyhit.lookup.Sink;
import io.keyhit.table.Table;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The batches of a table, each of which is valid until the next is asked for. */
final class Scanning implements Iterator<Batch> {
    private final Cursor cursor;
    private @Nullable Batch next;

    Scanning(Table table) {
        this.cursor = new Cursor(table.scan(), Sink.asOperator((batch, lane) -> next = batch));
    }

    @Override
    public boolean hasNext() {
        return next != null || cursor.advance();
    }

    @Override
    public Batch next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Batch batch = requireNonNull(next);
        next = null;
        return batch;
    }
}
