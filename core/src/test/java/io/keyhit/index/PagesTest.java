package io.keyhit.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.data.MemoryBudget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PagesTest {
    /** Enough for more than one joined array. */
    private static final int WORDS = 12 << 20;

    @Test
    void keepsEveryWordWhenJoined() {
        Pages pages = new Pages(new MemoryBudget(1L << 30), 1, "the test");
        long[] addresses = fill(pages);

        pages.join();

        assertThat(LongStream.of(addresses).map(pages::word).toArray()).isEqualTo(addresses);
        assertThat(LongStream.of(addresses).mapToObj(pages::page).distinct().count())
                .isEqualTo(2);
    }

    @Test
    void tellsWhereAPageEndsWithinAJoinedArray() {
        Pages pages = new Pages(new MemoryBudget(1L << 30), 1, "the test");
        long end;
        try (Pages.Appender appender = pages.appender()) {
            end = appender.words(Pages.PAGE_SIZE / Long.BYTES + 2) + Pages.PAGE_SIZE;
        }

        pages.join();

        assertThat(pages.isInOnePiece(end - 16, 16)).isTrue();
        assertThat(pages.isInOnePiece(end - 8, 16)).isFalse();
    }

    @Test
    void joinsNothingWithoutRoomForACopy() {
        Pages pages = new Pages(new MemoryBudget(160L << 20), 1, "the test");
        long last = LongStream.of(fill(pages)).max().orElseThrow();
        byte[] before = pages.page(last);

        pages.joinIfRoom();

        assertThat(pages.page(last)).isSameAs(before);
    }

    @Test
    void joinsNothingInAHeapThatTheProgramFills() throws IOException, InterruptedException {
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx160m",
                        "-XX:+UseG1GC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CrowdedProgram.class.getName())
                .redirectErrorStream(true)
                .start();

        String output = new String(program.getInputStream().readAllBytes(), UTF_8);

        assertThat(program.waitFor()).as(output).isZero();
    }

    /** Its budget is far more than its heap. */
    static final class CrowdedProgram {
        private CrowdedProgram() {}

        public static void main(String[] arguments) {
            Pages pages = new Pages(new MemoryBudget(1L << 30), 1, "the test");
            fill(pages);
            pages.joinIfRoom();
        }
    }

    /** Takes arrays of many lengths, and returns the addresses of their first and last words, which each hold their own. */
    private static long[] fill(Pages pages) {
        Random random = new Random(1);
        LongStream.Builder ends = LongStream.builder();
        try (Pages.Appender appender = pages.appender()) {
            for (int taken = 0; taken < WORDS; ) {
                int length = 1 + random.nextInt(1 << random.nextInt(21));
                long first = appender.words(length);
                ends.add(first).add(first + (length - 1L) * Long.BYTES);
                taken += length;
            }
        }
        long[] addresses = ends.build().toArray();
        LongStream.of(addresses).forEach(address -> pages.setWord(address, address));
        return addresses;
    }
}
