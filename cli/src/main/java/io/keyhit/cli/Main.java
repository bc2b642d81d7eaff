package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.job.ParameterArguments;
import io.keyhit.run.Run;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code keyhit}. */
public final class Main {

    private Main() {}

    public static void main(String[] arguments) {
        // Every option is text, and loading picocli's converters for these would be a tenth of a small job's time.
        System.setProperty("picocli.converters.excludes", "java.(sql|time|nio).*");
        // Looking for Groovy would open every jar.
        System.setProperty("picocli.disable.closures", "true");
        GarbageLimit.start();
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        Console console = new Console(
                Path.of("").toAbsolutePath(),
                System.getenv(),
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                err,
                Boolean.getBoolean("keyhit.terminal"));
        ExitDeadline.install();
        ExitDeadline.exit(execute(console, arguments));
    }

    /** Runs a command line, and returns its exit code. */
    public static int execute(Console console, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            return arguments.length == 1 ? execute(console, "--help") : execute(console, arguments[1], "--help");
        }
        Map<String, Command> commands = commands();
        Command chosen = arguments.length == 0 ? null : commands.get(arguments[0]);
        CommandLine line = chosen == null ? overview(commands) : parser("keyhit " + arguments[0], chosen);
        String[] words = chosen == null ? arguments : Arrays.copyOfRange(arguments, 1, arguments.length);
        try {
            for (String word : words) {
                if (word.indexOf('\uFFFD') >= 0) {
                    throw new ParameterException(
                            line,
                            (ParameterArguments.mayBeValue(word, List.of(words))
                                            ? "an argument of -p, or after it,"
                                            : "the argument " + Wording.quote(word))
                                    + " has bytes that are not in the locale's charset. Set LC_ALL to an installed locale that matches the terminal");
                }
            }
            ParseResult parsed = line.parseArgs(words);
            if (parsed.isVersionHelpRequested()) {
                String version = Main.class.getPackage().getImplementationVersion();
                return print("keyhit " + (version == null ? "(unpackaged)" : version) + "\n", console);
            }
            if (parsed.isUsageHelpRequested()) {
                return print(line.getUsageMessage(CommandLine.Help.Ansi.OFF), console);
            }
            if (chosen == null) {
                console.err().print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return KeyhitException.Owner.JOB.exitCode();
            }
            return chosen.execute(parsed, console);
        } catch (ParameterException e) {
            return Execution.refuse(KeyhitException.job(explain(e, line, words)), line, words, console);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return Failures.report(e, console);
        }
    }

    /** All commands, for generating their man pages and completion. */
    public static CommandLine describe() {
        return overview(commands());
    }

    private static Map<String, Command> commands() {
        Map<String, Command> commands = new LinkedHashMap<>();
        commands.put("lookup", new LookupCommand());
        commands.put("run", new RunCommand(Run.Purpose.RUN));
        commands.put("explain", new RunCommand(Run.Purpose.EXPLAIN));
        commands.put("profile", new ProfileCommand());
        commands.put("init", new InitCommand());
        commands.put("cache", new CacheCommand());
        commands.put("import", new ImportCommand());
        return commands;
    }

    private static CommandLine overview(Map<String, Command> commands) {
        CommandSpec spec = CommandSpec.create().name("keyhit");
        spec.usageMessage().description("Enriches a stream of rows from reference tables.");
        spec.usageMessage()
                .footer(
                        "",
                        "Exit codes: 0 done; 1 the data stopped the run; 2 the command or job is wrong; 3 the machine failed and nothing changed; 4 it failed after some files were put in place.");
        spec.addOption(Options.help());
        spec.addOption(CommandLine.Model.OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        commands.forEach((name, command) -> spec.addSubcommand(name, parser(name, command)));
        return new CommandLine(spec);
    }

    private static CommandLine parser(String name, Command command) {
        CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
        spec.parser().expandAtFiles(false);
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(28);
        command.describe(spec);
        spec.addOption(Options.help());
        return new CommandLine(spec);
    }

    private static String explain(ParameterException problem, CommandLine line, String[] words) {
        String more = " See " + line.getCommandName() + " --help.";
        if (!(problem instanceof CommandLine.UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return problem.getMessage() + "." + more;
        }
        if (ParameterArguments.mayBeValue(unmatched.getUnmatched().get(0), List.of(words))) {
            return ParameterArguments.STRAY + more;
        }
        String word = unmatched.getUnmatched().get(0).split("=", 2)[0];

        if (!line.getSubcommands().isEmpty() && !word.startsWith("-")) {
            return "there is no command " + word + ". "
                    + Wording.suggest(word, line.getSubcommands().keySet());
        }
        if (!word.startsWith("-")) {
            return "the argument " + Wording.quote(word)
                    + " is one too many. A value with spaces needs quotes around it." + more;
        }
        String suggestion =
                Wording.suggest(word, line.getCommandSpec().optionsMap().keySet());
        return "there is no option " + word + "." + (suggestion.endsWith("?") ? " " + suggestion : "") + more;
    }

    private static int print(String text, Console console) {
        console.print(text);
        return 0;
    }
}
