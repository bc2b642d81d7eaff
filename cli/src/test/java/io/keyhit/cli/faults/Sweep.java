package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.keyhit.cli.faults.Operations.Operation;
import io.keyhit.cli.support.Terminal.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Runs a job again and again, with a fault at another of its operations each time. */
final class Sweep {
    /** Whether the tests take the minutes that it needs to try everything, as they do under {@code mvn -Pfaults}. */
    static final boolean THOROUGH = Boolean.getBoolean("keyhit.thorough");

    private static final Duration LONGEST = Duration.ofMinutes(10);
    private static final int MOST_FINDINGS = 8;
    private static final int THREAD_END_MILLIS = 20_000;
    private static final Pattern OTHERS_THREADS =
            Pattern.compile("(?i).*(postgresql|mariadb|junit|reaper|delayscheduler).*");

    /** One run, which throws if a guarantee does not hold. */
    interface Trial {
        Outcome run(Operation chosen) throws Exception;
    }

    private Sweep() {}

    /** The last operation from each place in the code. */
    static List<Operation> oneOfEachKind(List<Operation> all) {
        Map<Operation, Operation> last = new LinkedHashMap<>();
        all.forEach(operation -> last.put(operation.firstOfItsKind(), operation));
        return List.copyOf(last.values());
    }

    /** True for the chosen operation and all after it. */
    static Predicate<Operation> from(Operation chosen) {
        AtomicBoolean reached = new AtomicBoolean();
        return operation -> reached.get() || (operation.equals(chosen) && !reached.getAndSet(true));
    }

    /** Has the heap run out at the chosen operation, unless that frees something. */
    static Predicate<Operation> outOfMemoryAt(Operation chosen) {
        return operation -> {
            if (operation.equals(chosen) && !operation.name().matches("close|delete|rollback")) {
                throw new OutOfMemoryError("Java heap space");
            }
            return false;
        };
    }

    static void over(List<Operation> operations, Site site, Trial trial) {
        // A run that waits for a lock which an earlier one has not given up would wait for ever.
        assertTimeoutPreemptively(LONGEST, () -> tryEach(operations, site, trial));
    }

    private static void tryEach(List<Operation> operations, Site site, Trial trial) throws Exception {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        List<String> findings = new ArrayList<>();
        int stopped = 0;
        for (Operation operation : operations) {
            try {
                stopped += trial.run(operation).exitCode() == 0 ? 0 : 1;
            } catch (AssertionError e) {
                findings.add("\n\nAt " + operation + ": " + e.getMessage());
            }
            site.restore();
        }

        assertThat(findings.stream().limit(MOST_FINDINGS))
                .as("%d of %d runs", findings.size(), operations.size())
                .isEmpty();
        assertThat(stopped).as("runs that the fault has stopped").isPositive();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!threads.contains(thread)
                    && !OTHERS_THREADS.matcher(thread.getName()).matches()) {
                thread.join(THREAD_END_MILLIS);
                assertThat(thread.isAlive()).as("%s is left", thread).isFalse();
            }
        }
    }

    /** Makes checks, and adds what the run has said to a failure of theirs. */
    static Outcome checked(Outcome outcome, Checks checks) throws Exception {
        try {
            checks.make();
            return outcome;
        } catch (AssertionError e) {
            throw new AssertionError("exit " + outcome.exitCode() + ", " + outcome.err() + "\n" + e.getMessage(), e);
        }
    }

    interface Checks {
        void make() throws Exception;
    }
}
