package io.keyhit.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the library's page as one program, which must print what the page says. */
class JavaPageTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\n(.*?)```\n\n```text\n(.*?)```");

    @Test
    void theExamplesPrintWhatIsShown(@TempDir Path folder) throws IOException, InterruptedException {
        String page = Files.readString(ROOT.resolve("docs/java.md"));
        List<MatchResult> examples = EXAMPLE.matcher(page).results().toList();
        assertThat(examples).hasSize(page.split("```java", -1).length - 1);
        assertThat(examples.get(0).group(1).lines()).hasSizeLessThanOrEqualTo(10);
        PathUtils.copyDirectory(ROOT.resolve("examples/orders"), folder);
        Files.writeString(folder.resolve("Page.java"), """
            import io.keyhit.*;
            import java.nio.file.Path;
            import java.time.LocalDate;
            import java.util.List;
            class Page { public static void main(String[] arguments) { %s } }
            """.formatted(
                examples.stream().map(example -> "{" + example.group(1) + "}").collect(Collectors.joining())));
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "Page.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo(examples.stream().map(example -> example.group(2)).collect(Collectors.joining()));
        assertThat(program.waitFor()).isZero();
    }
}
