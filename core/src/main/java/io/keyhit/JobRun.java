package io.keyhit;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Workers;
import io.keyhit.plan.setup.Settings;
import io.keyhit.run.Run;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A job under way. Any thread may call it. */
public final class JobRun implements AutoCloseable {
    /**
     * How far a run has come.
     *
     * @param isLoading whether it is still loading its references
     * @param fraction of the references, and then of the source, from 0 to 1; empty if their size is not known
     * @param rowsRead the source's rows so far
     */
    public record Progress(boolean isLoading, OptionalDouble fraction, long rowsRead) {}

    private final Log log = new Log();
    private final CompletableFuture<Figures> end = new CompletableFuture<>();
    private volatile @Nullable Run run;
    private volatile @Nullable Throwable failure;
    private volatile boolean cancelled;

    JobRun(io.keyhit.job.Job job, Settings settings) {
        Run started = new Run(job, settings, log);
        run = started;
        new Thread(() -> execute(started), "keyhit-run").start();
    }

    private void execute(Run started) {
        try {
            started.execute();
        } catch (Throwable e) { // Other languages on the JVM throw checked exceptions that they do not declare.
            failure = e;
        }
        try {
            end.complete(Figures.of(started.stats(), log.warnings()));
        } catch (RuntimeException | Error e) {
            end.completeExceptionally(e);
        }
        // It holds the caches.
        run = null;
    }

    /** How far it has come. */
    public Progress progress() {
        Run going = run;
        if (going == null) {
            return new Progress(
                    false,
                    failure == null ? OptionalDouble.of(1) : OptionalDouble.empty(),
                    figures().rowsRead());
        }
        Run.Progress now = going.progress();
        return new Progress(
                now.loading(),
                now.fraction() < 0 ? OptionalDouble.empty() : OptionalDouble.of(now.fraction()),
                now.rowsRead());
    }

    /** Whether it has ended, well or not. */
    public boolean isDone() {
        return end.isDone();
    }

    /** Has it end soon and change nothing, unless it is publishing already. */
    public void cancel() {
        Run going = run;
        if (going != null) {
            cancelled = true;
            going.cancel();
        }
    }

    /**
     * Waits for the end. An interrupt cancels the run, and the thread stays interrupted.
     *
     * @throws KeyhitException if it has failed; its owner says whether anything has changed
     * @throws CancellationException if it has been cancelled, and nothing has changed
     */
    public Figures await() {
        try {
            end.get();
        } catch (InterruptedException e) {
            cancel();
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw Workers.unchecked(requireNonNull(e.getCause()));
        }
        Figures figures = figures();
        Throwable thrown = failure;
        if (thrown == null) {
            return figures;
        }
        if (cancelled
                && thrown instanceof KeyhitException known
                && known.owner() != KeyhitException.Owner.PARTLY_PUBLISHED) {
            throw new CancellationException("the run was cancelled, and nothing changed");
        }
        throw Workers.unchecked(thrown);
    }

    /** Waits for the end, and gives the figures even if the run has failed. */
    public Figures figures() {
        return end.join();
    }

    /** Cancels the run if it is still under way, and waits until it has freed everything. */
    @Override
    public void close() {
        if (!isDone()) {
            cancel();
        }
        end.exceptionally(ignored -> null).join();
    }
}
