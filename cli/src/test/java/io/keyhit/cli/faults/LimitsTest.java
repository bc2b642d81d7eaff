package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Input far past each limit, in a process with a small heap. Where it can be, the input is endless, so that only a refusal that
 * does not wait for its end can pass.
 */
class LimitsTest {
    private static final int SMALL_HEAP = 64;

    /** A row of the greatest length has to be held before it is known to be longer. */
    private static final int HEAP_FOR_A_ROW = 384;

    private static final int MOST_FED_BYTES = 256 << 20;
    private static final int MANY = 1_000_000;
    private static final String PIPED = "source: {file: '-'}\n";
    private static final String DEPTH = "nested past the limit of 256";
    private static final String NUMBERS = "limit for numbers: 1,000 digits";

    /** Standard input is {@code start} and then {@code again} without end. Without a job, that is the job. */
    private record Excess(String name, String job, String start, String again, int heap, int exitCode, String message) {
        static Excess ofRows(String name, String start, String again, String message) {
            return new Excess(name, PIPED, start, again, HEAP_FOR_A_ROW, 1, message);
        }

        static Excess ofNumber(String name, String number) {
            return new Excess(
                    name,
                    "source: {file: '-', types: {n: number}}",
                    "n\n" + number + "\n",
                    "1\n",
                    SMALL_HEAP,
                    1,
                    NUMBERS);
        }

        static Excess ofJob(String name, String job, String message) {
            return new Excess(name, job, "n\n", "1\n", SMALL_HEAP, 2, message);
        }

        static Excess ofExpression(String name, String expression, String message) {
            return ofJob(name, deriving(expression), message);
        }
    }

    @TempDir
    Path folder;

    private static String deriving(String expression) {
        return PIPED + "steps:\n  - derive:\n      x: |-\n        " + expression + "\n";
    }

    private static List<Excess> oneForEachLimit() {
        return List.of(
                Excess.ofRows("a row", "a,b\n1,2\n3,", "x", "64 MiB"),
                new Excess("columns", PIPED, "a,".repeat(MANY) + "b\n", "1\n", SMALL_HEAP, 1, "20,000"),
                new Excess("a job file", "", PIPED, "# more\n", SMALL_HEAP, 2, "8 MiB"),
                Excess.ofJob("aliases that multiply", aliases("ha"), "with its aliases expanded"),
                Excess.ofExpression("brackets", "(".repeat(MANY), DEPTH),
                Excess.ofNumber("digits", "9".repeat(MANY)));
    }

    private static List<Excess> others() {
        return List.of(
                Excess.ofRows("a header", "", "x", "64 MiB"),
                Excess.ofRows("a quote that is never closed", "a,b\n1,\"", "2,3\n", "64 MiB"),
                Excess.ofRows("a row after the first ones", "a,b\n" + "1,2\n".repeat(MANY), "x", "64 MiB"),
                Excess.ofRows("a header of endless columns", "", "a,", "limit"),
                Excess.ofRows("a row of endless fields", "a,b\n", "1,", "64 MiB"),
                Excess.ofRows("a header of three million columns", "a,".repeat(3 * MANY) + "b\n", "1\n", "20,000"),
                Excess.ofRows(
                        "a row of three million fields", "a,b\n" + "1,".repeat(3 * MANY) + "2\n", "1,2\n", "line 2"),
                new Excess(
                        "a computed value",
                        deriving("RPAD(n, 2000000000, 'x')"),
                        "n\n",
                        "1\n",
                        HEAP_FOR_A_ROW,
                        1,
                        "64 MiB"),
                Excess.ofJob("aliases of nothing", aliases("[]"), "with its aliases expanded"),
                Excess.ofJob("an alias of itself", "source: &a [*a]", "has no anchor above it"),
                Excess.ofJob("lists in lists", "source: " + "[".repeat(4 * MANY), "nested more than"),
                Excess.ofJob("mappings in mappings", "source: " + "{a: ".repeat(MANY), "nested more than"),
                Excess.ofExpression("calls", "ABS(".repeat(MANY), DEPTH),
                Excess.ofExpression("signs", "NOT - ".repeat(MANY) + "1", DEPTH),
                Excess.ofExpression("comparisons", "n = ".repeat(MANY) + "1", DEPTH),
                Excess.ofExpression("tests", "n" + " IS NULL".repeat(MANY / 2), DEPTH),
                Excess.ofExpression("a long literal", "9".repeat(4 * MANY) + " + n", NUMBERS),
                Excess.ofExpression("a literal's exponent", "1e999999999999 + n", NUMBERS),
                Excess.ofNumber("an exponent", "1e999999999999"),
                Excess.ofNumber("a negative exponent", "1e-2000000000"),
                new Excess("a power", deriving("POWER(7, n)"), "n\n", "999999999\n", SMALL_HEAP, 1, NUMBERS));
    }

    /** Each of forty lists holds the one before it ten times. */
    private static String aliases(String first) {
        return IntStream.range(0, 40)
                .mapToObj(n -> "  - &a" + (n + 1) + " [" + ("*a" + n + ", ").repeat(10) + "]\n")
                .collect(Collectors.joining("", "steps:\n  - &a0 " + first + "\n", PIPED));
    }

    @TestFactory
    Stream<DynamicTest> isRefusedByName() {
        return Stream.concat(oneForEachLimit().stream(), Sweep.THOROUGH ? others().stream() : Stream.empty())
                .map(excess -> dynamicTest(excess.name(), () -> refuse(excess)));
    }

    private void refuse(Excess excess) throws Exception {
        Files.writeString(folder.resolve("job.yaml"), excess.job());
        String command = "run --threads 2 " + (excess.job().isEmpty() ? "/dev/stdin" : "job.yaml");
        try (Child child = new Child(folder, folder, excess.heap(), command)) {
            assertThat(takesAll(child, excess)).as("it reads on and on").isFalse();
            Outcome outcome = child.await();
            assertThat(outcome.err().length()).as("the message's length").isLessThan(1000);
            assertThat(outcome.err()).startsWith("error: ").contains(excess.message());
            assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(excess.exitCode());
        }
    }

    private static boolean takesAll(Child child, Excess excess) {
        String block = excess.again().repeat(1 << 16);
        try {
            child.feed(excess.start());
            for (int fed = 0; fed < MOST_FED_BYTES; fed += block.length()) {
                child.feed(block);
            }
            return true;
        } catch (IOException closed) {
            return false;
        }
    }
}
