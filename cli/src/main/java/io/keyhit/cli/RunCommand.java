package io.keyhit.cli;

import io.keyhit.run.Run;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit run}, and {@code keyhit explain}, which stops at the plan. */
record RunCommand(Run.Purpose purpose) implements Command {
    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description(
                        purpose == Run.Purpose.RUN
                                ? "Run a job file."
                                : "Show how a job would be run, why, and what would make it quicker. It changes no target.");
        spec.addPositional(Options.positional(0, "JOB", "The job, in YAML. Its paths are relative to it."));
        JobOptions.describe(spec);
        Execution.describe(spec);
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        Execution execution = new Execution(arguments, console);
        return execution.run(
                () -> JobOptions.prepare(arguments.matchedPositionalValue(0, ""), arguments, console, execution)
                        .only(purpose));
    }
}
