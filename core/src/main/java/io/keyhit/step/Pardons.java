package io.keyhit.step;

import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Trace;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The rows that would have stopped a run, and were left out instead: how many, and the first few. */
public final class Pardons {
    private static final int SHOWN = 5;

    private record Example(long row, String message) {}

    private final TreeSet<Example> first =
            new TreeSet<>(Comparator.comparingLong(Example::row).thenComparing(Example::message));
    private final boolean countsReading;
    private long count;

    /** Unless it {@code countsReading}, the rows that are bad as they stand in their table are someone else's to count. */
    public Pardons(boolean countsReading) {
        this.countsReading = countsReading;
    }

    /** Whether a row can be left out. {@code where} is that of its {@link Settler}. */
    boolean grant(String where, Origin origin, int row, RowError error) {
        boolean bad = error.effect() == RowError.Effect.BAD_ROW;
        if (where.isEmpty() && !bad) {
            // Past an open quote or bytes of another encoding, nobody knows where the rows are.
            return false;
        }
        boolean ofPolicy = !bad && !error.reason().isEmpty();
        if (!ofPolicy && (countsReading || !where.isEmpty())) {
            add(origin.rowNumber(row), () -> {
                Trace trace = Trace.of(error, origin, row, origin.place(row));
                return trace.place() + ": " + (where.isEmpty() ? "" : "in " + where + ", ")
                        + error.message().get() + trace.advice();
            });
        }
        return true;
    }

    /** Counts a row by its number in its table. */
    public synchronized void add(long row, Supplier<String> message) {
        count++;
        if (first.size() < SHOWN || row <= first.last().row()) {
            first.add(new Example(row, message.get()));
            if (first.size() > SHOWN) {
                first.pollLast();
            }
        }
    }

    public synchronized long count() {
        return count;
    }

    /** What is wrong with the first few, each with its place. */
    public synchronized List<String> examples() {
        return first.stream().map(Example::message).toList();
    }
}
