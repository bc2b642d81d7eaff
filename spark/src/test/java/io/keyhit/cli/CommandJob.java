package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.job.JobReader;
import io.keyhit.job.Node;
import io.keyhit.job.Text;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.ParseResult;

/** The job that a command line of {@code keyhit lookup} or {@code keyhit run} stands for. */
public record CommandJob(
        Node written, Path directory, Text now, Map<String, Text> parameters, Map<String, Text> parameterFile) {
    public static CommandJob of(List<String> words, Path folder) {
        ParseResult arguments =
                Main.describe().parseArgs(words.toArray(String[]::new)).subcommand();
        Text now = Options.text(arguments, "--now");
        if (words.get(0).equals("lookup")) {
            return new CommandJob(LookupCommand.job(arguments), folder, now, Map.of(), Map.of());
        }
        String name = arguments.matchedPositionalValue(0, "");
        Console console = new Console(
                folder,
                Map.of(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
                false);
        Node written = JobReader.parse(folder.resolve(name), name);
        return new CommandJob(
                written,
                JobReader.directoryOf(folder.resolve(name)),
                now,
                JobOptions.parameters(arguments),
                JobOptions.parameterFile(written, arguments, console));
    }
}
