package io.keyhit.cli.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.keyhit.cli.Console;
import io.keyhit.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Runs the program in this JVM, as a user in one folder would. */
public final class Terminal {
    /** What one run of the program gave. */
    public record Outcome(int exitCode, String out, String err) {}

    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private Supplier<InputStream> input = InputStream::nullInputStream;
    private boolean outputClosed;
    private volatile ByteArrayOutputStream errors = new ByteArrayOutputStream();

    public Terminal(Path folder) {
        this.folder = folder;
        environment.put("KEYHIT_CACHE_DIR", folder.resolve("caches").toString());
    }

    /** The words of a command, any of which may stand in single or double quotes. */
    public static List<String> words(String command) {
        return WORD.matcher(command)
                .results()
                .map(word -> word.group().replaceFirst("^(['\"])(.*)\\1$", "$2"))
                .toList();
    }

    public void setVariable(String name, String value) {
        environment.put(name, value);
    }

    public void setInput(byte[] bytes) {
        setInput(() -> new ByteArrayInputStream(bytes));
    }

    public void setInput(Supplier<InputStream> streamForEachRun) {
        input = streamForEachRun;
    }

    public void closeOutput() {
        outputClosed = true;
    }

    /** What the latest run, which may be under way, has written to standard error. */
    public String errorsSoFar() {
        return errors.toString(UTF_8);
    }

    /** Runs a command. Whatever the command, showing the user a stack trace is a failure. */
    public Outcome run(List<String> arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        errors = err;
        var console = new Console(
                folder,
                Map.copyOf(environment),
                input.get(),
                outputClosed ? new ClosedPipe() : out,
                new PrintStream(err, true, UTF_8),
                false);
        int exitCode = Main.execute(console, arguments.toArray(String[]::new));
        var outcome = new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        assertThat(outcome.err()).as("standard error").doesNotContainPattern("(?m)^\\s+at [\\w.$/<>]+\\(");
        return outcome;
    }

    private static final class ClosedPipe extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            throw new IOException("Broken pipe");
        }
    }
}
