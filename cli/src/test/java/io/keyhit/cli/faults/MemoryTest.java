package io.keyhit.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.support.Terminal.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The memory that a process takes, with the launcher's flags. */
class MemoryTest {
    private static final int COLUMNS = 1000;
    private static final int ROWS = 10_000;

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeAWideTable() throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(folder.resolve("wide.csv"))) {
            out.write(IntStream.range(0, COLUMNS).mapToObj(i -> "c" + i).collect(Collectors.joining(",", "", "\n")));
            for (int field = 1; field <= COLUMNS * ROWS; field++) {
                out.write(random.nextInt(1000) + (field % COLUMNS == 0 ? "\n" : ","));
            }
        }
    }

    @Test
    void theHeapOfASmallMachineStartsAndStaysWithinHalfOfIt() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@../distribution/src/libexec/jvm.args",
                        "-XX:MaxRAM=128m",
                        "-XX:+PrintFlagsFinal",
                        "-version")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("flags.txt").toFile())
                .start();

        assertThat(java.waitFor()).isZero();
        assertThat(numbers("flags.txt", " (?:Initial|Max)HeapSize += (\\d+)"))
                .hasSize(2)
                .allMatch(bytes -> bytes <= 64 << 20);
    }

    /** The heap has room for far more, so only the budget holds back the sample, the counts and the garbage. */
    @Test
    void aProfileOfAThousandColumnsKeepsNearItsBudget() throws Exception {
        String command = "profile wide.csv --memory 16m --threads 2";
        try (Child child = new Child(folder, folder, 2048, command, "env", "_JAVA_OPTIONS=-Xlog:gc:file=gc.log")) {
            assertThat(child.await().exitCode()).isZero();
        }

        assertThat(numbers("gc.log", "(\\d+)M->")).isNotEmpty().allMatch(mebibytes -> mebibytes < 100);
    }

    @Test
    void aProfileThatRunsOutOfMemorySaysSo() throws Exception {
        try (Child child = new Child(folder, folder, 16, "profile wide.csv --threads 2")) {
            Outcome outcome = child.await();

            assertThat(outcome.err())
                    .startsWith("error: the run ran out of memory")
                    .hasLineCount(1);
            assertThat(outcome.exitCode()).isEqualTo(3);
        }
    }

    private static List<Long> numbers(String file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(folder.resolve(file)))
                .results()
                .map(match -> Long.parseLong(match.group(1)))
                .toList();
    }
}
