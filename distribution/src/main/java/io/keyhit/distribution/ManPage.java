package io.keyhit.distribution;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's help as a man page. Picocli's own generator gives AsciiDoc, which takes a Ruby to convert. */
record ManPage(CommandLine command, String version) {
    String name() {
        return command.getCommandSpec().qualifiedName("-");
    }

    String roff() {
        CommandSpec spec = command.getCommandSpec();
        String synopsis =
                new CommandLine.Help(spec, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF)).synopsis(0);
        return ".TH " + name().toUpperCase(Locale.ROOT) + " 1 \"\" \"Keyhit " + version + "\" \"Keyhit Manual\"\n"
                // Options must be copied as they are shown, so no word is broken.
                + ".nh\n.ad l\n"
                + section("NAME", line(name() + " - " + summary(spec)))
                + section("SYNOPSIS", line(synopsis))
                + section("COMMANDS", commands(spec))
                + section("ARGUMENTS", items(spec.positionalParameters()))
                + section("OPTIONS", items(spec.options()))
                + section("NOTES", paragraphs(spec.usageMessage().footer()))
                + section(
                        "SEE ALSO",
                        spec.parent() == null ? "" : line(spec.parent().qualifiedName("-") + "(1)"));
    }

    private static String summary(CommandSpec spec) {
        return String.join(" ", spec.usageMessage().description());
    }

    private static String commands(CommandSpec spec) {
        return spec.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .map(command -> item(command.name(), summary(command) + " See " + command.qualifiedName("-") + "(1)."))
                .collect(joining());
    }

    private static String items(List<? extends ArgSpec> arguments) {
        return arguments.stream()
                .filter(argument -> !argument.hidden())
                .map(argument -> item(label(argument), String.join(" ", argument.description())))
                .collect(joining());
    }

    private static String label(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option)) {
            return argument.paramLabel();
        }
        String names = String.join(", ", option.names());
        if (option.arity().max() == 0) {
            return names;
        }
        return option.arity().min() == 0 ? names + "[=" + option.paramLabel() + "]" : names + "=" + option.paramLabel();
    }

    private static String paragraphs(String[] texts) {
        return Stream.of(texts)
                .filter(text -> !text.isBlank())
                .map(ManPage::line)
                .collect(joining(".PP\n"));
    }

    private static String section(String title, String body) {
        return body.isEmpty() ? "" : ".SH " + title + "\n" + body;
    }

    private static String item(String label, String text) {
        return ".TP\n.B\n" + line(label) + line(text);
    }

    /** Keeps roff from obeying the text, and from setting its dashes and quotes as a printer would. */
    private static String line(String text) {
        String escaped = text.strip()
                .replaceAll("\\s+", " ")
                .replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq");
        return (escaped.startsWith(".") ? "\\&" : "") + escaped + "\n";
    }
}
