package io.keyhit.cli;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process soon after a signal, whatever is stuck. Java would wait for every shutdown hook, and that of a driver
 * can block for ever.
 */
final class ExitDeadline {
    private static final Duration FOR_OTHER_HOOKS = Duration.ofSeconds(2);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);
    private static final int SIGTERM = 143;
    /** A shutdown hook is not told of its signal, but Java handles each on a thread that it names after it. */
    private static final Map<String, Integer> EXIT_CODES_BY_THREAD =
            Map.of("SIGHUP handler", 129, "SIGINT handler", 130, "SIGTERM handler", SIGTERM);

    private static volatile @Nullable Thread awaited;
    private static volatile @Nullable Integer ownExitCode;

    private ExitDeadline() {}

    static void install() {
        Thread watch = new Thread(ExitDeadline::watch, "keyhit-deadline");
        watch.setDaemon(true);
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(watch::start));
        } catch (IllegalStateException e) {
            // The signal has come already, before any driver could add a hook.
        }
    }

    /** Exits with the code of a command that has ended. */
    static void exit(int code) {
        ownExitCode = code;
        System.exit(code);
    }

    /** Has the time count from the end of a shutdown hook that keeps to a deadline of its own. */
    static void after(Thread hook) {
        awaited = hook;
    }

    /** 128 plus the number of the signal that is ending the process. */
    static int exitCodeOfSignal() {
        return firstSignal().orElse(SIGTERM);
    }

    private static OptionalInt firstSignal() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> EXIT_CODES_BY_THREAD.containsKey(thread.getName()))
                .sorted(Comparator.comparingLong(Thread::threadId))
                .mapToInt(thread -> EXIT_CODES_BY_THREAD.getOrDefault(thread.getName(), SIGTERM))
                .findFirst();
    }

    private static void watch() {
        Integer own = ownExitCode;
        // Without a signal, a driver may take its time to close a database.
        do {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        } while (own != null && firstSignal().isEmpty());
        try {
            Thread hook = awaited;
            if (hook != null) {
                hook.join();
            }
            Thread.sleep(FOR_OTHER_HOOKS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Runtime.getRuntime().halt(own == null ? exitCodeOfSignal() : own);
    }
}
