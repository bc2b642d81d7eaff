package io.keyhit.cli;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.Job;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.job.Text;
import io.keyhit.profile.Profile;
import io.keyhit.profile.Profiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit profile}. */
final class ProfileCommand implements Command {
    private static final List<String> FORMATS = List.of("text", "json");
    private static final List<String> JOB_OPTIONS = List.of("--param", "--param-file", "--param-section");

    /** Here {@code --format} is the output's, so the file's own is {@code --input-format}. */
    private static final List<Key> FILE_OPTIONS =
            Key.FILE_OPTIONS.stream().filter(key -> key != Key.FORMAT).toList();

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage()
                .description("Describe the columns of a file, or the tables and keys of a job. Writes nothing.");
        spec.addPositional(Options.positional(
                0,
                "JOB|FILE",
                "A job, if the name ends in .yaml or .yml; else a file of rows, or - for standard input."));
        spec.addOption(Options.single("FORMAT", "text or json. Default: text.", "--format")
                .completionCandidates(FORMATS)
                .build());
        JobOptions.describe(spec);
        LookupCommand.addOptions(spec, FILE_OPTIONS, "");
        spec.addOption(
                Options.single("FORMAT", "The FILE's format, where its extension does not say.", "--input-format")
                        .build());
        spec.addOption(Options.repeated("COLUMN=TYPE", "The type of a column of the FILE. May repeat.", "--type")
                .build());
        Execution.describeSome(spec, "--memory", "--threads", "--temp-dir", "--now", "--chunk-size");
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        String format = Names.key(arguments.matchedOptionValue("--format", "text"));
        if (!FORMATS.contains(format)) {
            throw new Place("--format")
                    .mistake("this is text or json, not " + Wording.quote(format)
                            + ". The file's own format goes in --input-format.");
        }
        String name = arguments.matchedPositionalValue(0, "");
        boolean isJob = Names.key(name).matches("(?s).*\\.ya?ml");
        refuseOptionsOfTheOther(arguments, isJob);
        Execution execution = new Execution(arguments, console);
        Map<String, Text> parameters = JobOptions.parameters(arguments);
        Node written = isJob ? JobReader.parse(console.resolve(name), name) : jobOfFile(name, arguments);
        Job job = JobReader.read(
                written,
                Options.assignments(arguments, "--type"),
                isJob ? JobReader.directoryOf(console.resolve(name)) : console.directory());
        Profile profile = Profiler.of(
                job, execution.settings(parameters, JobOptions.parameterFile(written, arguments, console)), execution);
        console.print(format.equals("json") ? ProfileJson.of(profile) : ProfileText.of(profile, isJob));
        return 0;
    }

    private static void refuseOptionsOfTheOther(ParseResult arguments, boolean isJob) {
        List<String> ofFile = new ArrayList<>(List.of("--input-format", "--type"));
        FILE_OPTIONS.forEach(key -> ofFile.add(LookupCommand.flagOf(key, "")));
        for (String option : isJob ? ofFile : JOB_OPTIONS) {
            if (arguments.hasMatchedOption(option)) {
                throw new Place(option)
                        .mistake(
                                isJob
                                        ? "this is for a FILE. A job says it under each of its tables."
                                        : "this is for a JOB, whose name ends in .yaml or .yml.");
            }
        }
    }

    private static Node jobOfFile(String name, ParseResult arguments) {
        Node source = new LookupCommand.Builder(arguments, "FILE")
                .put(Key.FILE, new Node.Scalar(name, new Place("FILE")))
                .flags(FILE_OPTIONS, "")
                .flags(List.of(Key.FORMAT), "input-")
                .build();
        return new LookupCommand.Builder(arguments, "the command")
                .put(Key.SOURCE, source)
                .build();
    }
}
