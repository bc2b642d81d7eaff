package io.keyhit.spark.rows;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;

/** The iterator that Spark pulls from, over work that pushes its results. */
public final class Pump<I, O> implements Iterator<O> {
    private final Iterator<I> input;
    private final Queue<O> ready;
    private final Consumer<I> step;
    private final Runnable end;
    private boolean ended;

    /** {@code step} takes each input and {@code end} follows the last. Both add their results to {@code ready}. */
    public Pump(Iterator<I> input, Queue<O> ready, Consumer<I> step, Runnable end) {
        this.input = input;
        this.ready = ready;
        this.step = step;
        this.end = end;
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !ended) {
            if (TaskContext.get().isInterrupted()) {
                throw new TaskKilledException();
            }
            if (input.hasNext()) {
                step.accept(input.next());
            } else {
                ended = true;
                end.run();
            }
        }
        return !ready.isEmpty();
    }

    @Override
    public O next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }
}
