package io.keyhit.distribution;

import io.keyhit.cli.Main;
import io.keyhit.job.JobSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import tools.jackson.jr.ob.JSON;

/** Writes the package's {@code share} folder. */
public final class Generator {
    private Generator() {}

    /** Takes the folder and Keyhit's version. */
    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        CommandLine keyhit = Main.describe();
        write(
                share,
                "keyhit/job.schema.json",
                JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(JobSchema.create()) + "\n");
        write(share, "bash-completion/completions/keyhit", AutoComplete.bash("keyhit", keyhit));
        writeManPages(share, keyhit, arguments[1]);
    }

    private static void writeManPages(Path share, CommandLine command, String version) throws IOException {
        ManPage page = new ManPage(command, version);
        write(share, "man/man1/" + page.name() + ".1", page.roff());
        for (CommandLine subcommand : command.getSubcommands().values()) {
            writeManPages(share, subcommand, version);
        }
    }

    private static void write(Path share, String name, String text) throws IOException {
        Path file = share.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
