package io.keyhit.flow;

import io.keyhit.error.KeyhitException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A run's threads. Work may be nested: a thread that is done with its own helps with what is left of the rest. */
public final class Workers implements AutoCloseable {
    /** The calling thread alone, for small work within a batch. */
    public static final Workers ALONE = new Workers(1);

    private final int threads;
    private final ForkJoinPool pool;
    private volatile boolean stopped;

    public Workers(int threads) {
        this.threads = threads;
        this.pool = new ForkJoinPool(threads);
    }

    public int threads() {
        return threads;
    }

    /** Pushes every chunk through an operator, then finishes it. */
    public void scan(Chunks chunks, Operator operator) {
        Scan scan = new Scan(
                lane -> {
                    requireGoing();
                    return chunks.next(lane);
                },
                operator);
        forEach(threads, thread -> scan.work());
        rethrow(scan.failure());
        operator.finish();
    }

    /** Runs a task for each index below {@code count}. Of those that fail, the lowest is reported. */
    @SuppressWarnings("ReferenceEquality") // It asks whether this thread belongs to this very pool.
    public void forEach(int count, IntConsumer task) {
        @Nullable Throwable[] failures = new Throwable[count];
        List<ForkJoinTask<?>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            tasks.add(ForkJoinTask.adapt(() -> {
                try {
                    requireGoing();
                    task.accept(index);
                } catch (Throwable e) {
                    failures[index] = e;
                }
            }));
        }
        if (threads == 1 || count == 1) {
            tasks.forEach(ForkJoinTask::invoke);
        } else if (ForkJoinTask.getPool() == pool) {
            ForkJoinTask.invokeAll(tasks);
        } else {
            pool.invoke(ForkJoinTask.adapt(() -> ForkJoinTask.invokeAll(tasks)));
        }
        for (Throwable failure : failures) {
            rethrow(failure);
        }
    }

    /** Has each scan fail at its next chunk. May be called from any thread. */
    public void stop() {
        stopped = true;
    }

    private void requireGoing() {
        if (stopped) {
            throw KeyhitException.stopped();
        }
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure != null) {
            throw unchecked(failure);
        }
    }

    /** What another thread has thrown, to be thrown again. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException unchecked ? unchecked : new UndeclaredThrowableException(failure);
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
