package io.keyhit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The inputs in {@code src/test/resources/fuzz} that {@code scripts/fuzz} starts from: seeds, and what it has found. One
 * whose name starts with {@code refused} must be refused with a message, and any other must be accepted.
 */
public final class FuzzInputs {
    /** It throws if anything is wrong. */
    public interface Reader {
        boolean accepts(byte[] input) throws IOException;
    }

    private FuzzInputs() {}

    public static Stream<DynamicTest> replay(String target, Reader reader) throws IOException {
        try (Stream<Path> listing = Files.list(Path.of("src/test/resources/fuzz", target))) {
            List<Path> files = listing.sorted().toList();
            assertThat(files).isNotEmpty();
            return files.stream().map(file -> {
                String name = file.getFileName().toString();
                return dynamicTest(
                        name,
                        () -> assertThat(reader.accepts(Files.readAllBytes(file)))
                                .as(name)
                                .isEqualTo(!name.startsWith("refused")));
            });
        }
    }
}
