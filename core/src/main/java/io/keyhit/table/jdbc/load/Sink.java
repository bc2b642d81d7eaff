package io.keyhit.table.jdbc.load;

/** Takes rows in order. It keeps no view of them, unless they come from a {@link Spool}. */
interface Sink {
    /** Several threads may be in here at once, each until it calls {@code turn}, which returns when its rows are next. */
    void write(Rows rows, Runnable turn);

    default void write(Rows rows) {
        write(rows, () -> {});
    }

    /** Returns once all rows have taken effect. */
    void finish();
}
