package io.keyhit.table.jdbc.load;

import java.util.List;

/** Inserts rows in prepared batches. A batch that fails is sent again row by row, which shows the row to blame. */
record Inserts(RowStatement insert) implements Sink {
    @Override
    public void write(Rows rows, Runnable turn) {
        List<Rows.Row> each = rows.each();
        turn.run();
        if (!insert.statements().attempt(() -> insert.insertAll(each))) {
            for (Rows.Row row : each) {
                insert.run(row);
            }
        }
    }

    @Override
    public void finish() {}
}
