package io.keyhit.cli;

import io.keyhit.error.KeyhitException;
import io.keyhit.run.Run;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ends a run in order when the process gets SIGINT, SIGTERM or SIGHUP. The process then exits with 128 plus the signal's number.
 * A run that is publishing already goes on to its end and exits with its own code, since any other would invite a retry.
 */
final class Signals implements AutoCloseable {
    private static final Duration TO_STOP = Duration.ofMillis(500);
    private static final Duration TO_TELL = Duration.ofSeconds(5);
    private static final Duration TO_FINISH = Duration.ofSeconds(30);

    private final Thread hook = new Thread(this::stop, "keyhit-signal");
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Consumer<Throwable> tell;
    private volatile @Nullable Run run;
    private volatile boolean received;
    private volatile int exitCode;

    /** {@code tell} says how the run has ended, for one whose own thread is stuck, as it is on a silent pipe. */
    Signals(Consumer<Throwable> tell) {
        this.tell = tell;
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            received = true;
        }
    }

    /** Call it before the run is executed. */
    void watch(Run prepared) {
        run = prepared;
        if (received) {
            throw stopped();
        }
    }

    /** What a failure is to be reported as. After a signal it is only the echo of that. */
    Throwable explain(Throwable failure) {
        Run watched = run;
        return received && (watched == null || watched.abandon()) ? stopped() : failure;
    }

    /** Call it once all has been told. */
    void ended(int code) {
        exitCode = code;
        ended.countDown();
    }

    private static KeyhitException stopped() {
        return KeyhitException.machine("a signal stopped the run, and nothing changed.");
    }

    private void stop() {
        received = true;
        Run watched = run;
        if (watched != null && !watched.abandon()) {
            if (endsWithin(TO_FINISH)) {
                Runtime.getRuntime().halt(exitCode);
            }
        } else if (!endsWithin(TO_STOP)) {
            // On a thread of its own, since the figures may be bound for a pipe that nobody reads.
            new Thread(() -> {
                        tell.accept(stopped());
                        ended.countDown();
                    })
                    .start();
            endsWithin(TO_TELL);
        }
    }

    private boolean endsWithin(Duration wait) {
        try {
            return ended.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The process is ending, and the hook is at work.
        }
    }
}
