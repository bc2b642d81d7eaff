package io.keyhit.cli;

import io.keyhit.run.Run;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit explain}. */
final class ExplainCommand implements Command {
    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description("Show how a job would be run, why, and what would make it quicker. It writes nothing.");
        spec.addPositional(Options.positional(0, "JOB", "The job, in YAML. Its paths are relative to it."));
        JobOptions.describe(spec);
        Execution.describe(spec);
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        Execution execution = new Execution(arguments, console);
        return execution.run(
                () -> JobOptions.prepare(arguments.matchedPositionalValue(0, ""), arguments, console, execution)
                        .only(Run.Purpose.EXPLAIN));
    }
}
