package io.keyhit.cli.library;
import java.util.List;
import java.nio.file.Path;
import java.io.IOException;
import io.keyhit.Figures;
import io.keyhit.Options;
import io.keyhit.Row;
import org.apache.commons.io.file.PathUtils;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.lang.reflect.Proxy;
import javax.sql.DataSource;
import java.sql.DriverManager;
import java.sql.Connection;
import java.sql.SQLException;
import io.keyhit.cli.support.Database;
import io.keyhit.Target;
import io.keyhit.Step;
import io.keyhit.Lookup;
import io.keyhit.Table;
import io.keyhit.Job;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.nio.file.Files;
import java.nio.charset.StandardCharsets;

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
            """.formatted(examples.stream().map(example -> "{" + example.group(1) + "}").collect(Collectors.joining())));
        Process program = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), "Page.java")
            .directory(folder.toFile()).redirectErrorStream(true).start();
        assertThat(new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8)).isEqualTo(examples.stream().map(example -> example.group(2)).collect(Collectors.joining()));
        assertThat(program.waitFor()).isZero();
    }
}
