package io.keyhit.cli;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.run.Run;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ends a run in order when the process gets SIGINT, SIGTERM or SIGHUP. The process then exits with 128 plus the signal's number.
 * A run that is publishing already goes on to its end and exits with its own code, since any other would invite a retry.
 * All that may block is done on other threads, and waited for only so long.
 */
final class Signals implements AutoCloseable {
    /** The end of a run that a signal has stopped before it changed anything. */
    static final class Stopped extends KeyhitException {
        private final int exitCode = ExitDeadline.exitCodeOfSignal();

        private Stopped(String more) {
            super(Owner.MACHINE, "a signal stopped the run, and nothing changed." + more, null);
        }

        int exitCode() {
            return exitCode;
        }
    }

    private static final Duration TO_CLEAN_UP = Duration.ofSeconds(5);
    private static final Duration TO_STOP = Duration.ofMillis(500);
    private static final Duration TO_TELL = Duration.ofSeconds(2);
    private static final Duration TO_PUBLISH = Duration.ofSeconds(30);

    private final Thread hook = new Thread(this::stop, "keyhit-signal");
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Consumer<Throwable> tell;
    private final Supplier<@Nullable Integer> exitCode;
    private volatile @Nullable Run run;
    private volatile boolean received;

    /**
     * Listens until it is closed.
     *
     * @param tell says how the run has ended, for one whose own thread is stuck, as it is on a silent pipe
     * @param exitCode gives null until the run's end has been told
     */
    Signals(Consumer<Throwable> tell, Supplier<@Nullable Integer> exitCode) {
        this.exitCode = exitCode;
        this.tell = tell;
        try {
            Runtime.getRuntime().addShutdownHook(hook);
            ExitDeadline.after(hook);
        } catch (IllegalStateException e) {
            received = true;
        }
    }

    /** Call it before the run is executed. */
    void watch(Run prepared) {
        run = prepared;
        if (received) {
            throw new Stopped("");
        }
    }

    /** What a failure is to be reported as. After a signal it is only the echo of that. */
    Throwable explain(Throwable failure) {
        Run watched = run;
        return received && (watched == null || watched.forbidPublishing()) ? new Stopped("") : failure;
    }

    /** Call it once all has been told. */
    void ended() {
        ended.countDown();
    }

    private void stop() {
        received = true;
        Run watched = run;
        if (watched == null || watched.forbidPublishing()) {
            stopUnpublished(watched);
        } else {
            awaitPublishing(watched);
        }
    }

    private void stopUnpublished(@Nullable Run watched) {
        boolean isClean = watched == null || doWithin(TO_CLEAN_UP, watched::abandon);
        if (!await(ended, TO_STOP)) {
            String more = isClean
                    ? ""
                    : " It could not clean up in " + Wording.duration(TO_CLEAN_UP)
                            + ", so a database may still have to roll back, and hidden files or tables may be left.";
            doWithin(TO_TELL, () -> tell.accept(new Stopped(more)));
        }
        // The run may have ended by itself just before, and has then told of another exit code.
        Integer told = exitCode.get();
        if (told != null && told != ExitDeadline.exitCodeOfSignal()) {
            Runtime.getRuntime().halt(told);
        }
    }

    private void awaitPublishing(Run watched) {
        if (!await(ended, TO_PUBLISH)) {
            String cause = "a signal came while the run was publishing, and it did not end in "
                    + Wording.duration(TO_PUBLISH) + ".";
            doWithin(TO_TELL, () -> tell.accept(watched.giveUpPublishing(cause)));
        }
        Runtime.getRuntime()
                .halt(Objects.requireNonNullElse(exitCode.get(), KeyhitException.Owner.PARTLY_PUBLISHED.exitCode()));
    }

    /** Returns whether the work has been done in time. */
    private static boolean doWithin(Duration wait, Runnable work) {
        CountDownLatch done = new CountDownLatch(1);
        Thread.ofPlatform()
                .daemon()
                // A driver whose database is closing may throw anything, which only means that the work is not done.
                .uncaughtExceptionHandler((thread, failure) -> {})
                .start(() -> {
                    work.run();
                    done.countDown();
                });
        return await(done, wait);
    }

    private static boolean await(CountDownLatch latch, Duration wait) {
        try {
            return latch.await(wait.toMillis(), TimeUnit.MILLISECONDS);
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
