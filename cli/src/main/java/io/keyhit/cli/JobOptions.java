package io.keyhit.cli;

import io.keyhit.error.Place;
import io.keyhit.job.JobReader;
import io.keyhit.job.Node;
import io.keyhit.job.ParameterArguments;
import io.keyhit.job.ParameterFile;
import io.keyhit.job.Text;
import io.keyhit.run.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** What the commands that take a job file share: its parameters. */
final class JobOptions {
    private JobOptions() {}

    static void describe(CommandSpec spec) {
        spec.addOption(Options.repeated(
                        "NAME=VALUE",
                        "A parameter's value. It beats the parameter file and the default.",
                        "-p",
                        "--param")
                .build());
        spec.addOption(Options.single("FILE", "An Informatica parameter file: $$NAME=value lines.", "--param-file")
                .build());
        spec.addOption(Options.single(
                        "HEADING",
                        "The heading in that file whose values beat its workflow's and those under [Global].",
                        "--param-section")
                .build());
    }

    /** Reads the job file of that name, and makes its run. */
    static Run prepare(String name, ParseResult arguments, Console console, Execution execution) {
        Map<String, Text> parameters = parameters(arguments);
        Path file = console.resolve(name);
        Node written = JobReader.parse(file, name);
        return execution.prepare(
                JobReader.read(written, List.of(), JobReader.directoryOf(file)),
                parameters,
                parameterFile(written, arguments, console),
                new Text(name, new Place("JOB")),
                Options.text(arguments, "--param-file"));
    }

    static Map<String, Text> parameters(ParseResult arguments) {
        return ParameterArguments.read(Options.all(arguments, "-p"));
    }

    static Map<String, Text> parameterFile(Node written, ParseResult arguments, Console console) {
        Text file = Options.text(arguments, "--param-file");
        Text section = Options.text(arguments, "--param-section");
        if (file == null && section != null) {
            throw section.place()
                    .mistake("this names a heading in a parameter file. Give that file with --param-file.");
        }
        return file == null
                ? Map.of()
                : ParameterFile.read(
                        console.resolve(file.value()),
                        file.value(),
                        section == null ? null : section.value(),
                        written,
                        parameters(arguments).keySet());
    }
}
