package io.keyhit.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Java examples of the page on Spark, which must print what the page says. */
class SparkPageTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\n(.*?)```\n\n```text\n(.*?)```");

    @Test
    void theExamplesPrintWhatIsShown(@TempDir Path folder) throws IOException, ReflectiveOperationException {
        String page = Files.readString(Path.of("../docs/spark.md"));
        List<MatchResult> examples = EXAMPLE.matcher(page).results().toList();
        assertThat(examples).hasSize(page.split("```java", -1).length - 1);
        String code = examples.stream()
                .map(example -> "{" + example.group(1) + "}")
                .collect(Collectors.joining())
                .replaceAll("\"(\\w+\\.csv)\"", "\"../examples/orders/$1\"")
                .replace("System.out", "out");
        Path source = Files.writeString(folder.resolve("Page.java"), """
            import io.keyhit.Lookup;
            import io.keyhit.Table;
            import io.keyhit.spark.*;
            import java.nio.file.Path;
            import org.apache.spark.sql.*;
            public class Page { public static void run(SparkSession spark, java.io.PrintStream out) { %s } }
            """.formatted(code));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Page")
                    .getMethod("run", SparkSession.class, PrintStream.class)
                    .invoke(null, LocalSpark.session(), new PrintStream(printed, true, UTF_8));
        }
        assertThat(printed.toString(UTF_8))
                .isEqualTo(examples.stream().map(example -> example.group(2)).collect(Collectors.joining()));
    }
}
