package io.keyhit.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit run}. */
final class RunCommand implements Command {
    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Run a job file.");
        spec.addPositional(Options.positional(0, "JOB", "The job, in YAML. Its paths are relative to it."));
        JobOptions.describe(spec);
        Execution.describe(spec);
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        Execution execution = new Execution(arguments, console);
        return execution.run(
                () -> JobOptions.prepare(arguments.matchedPositionalValue(0, ""), arguments, console, execution));
    }
}
