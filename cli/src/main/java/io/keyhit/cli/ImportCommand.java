package io.keyhit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.migrate.Import;
import io.keyhit.migrate.Outcome;
import io.keyhit.profile.Quoting;
import io.keyhit.storage.Output;
import io.keyhit.storage.Publication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit import}. */
final class ImportCommand implements Command {
    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Turn a PowerCenter export into jobs, with a schema and a report.");
        spec.usageMessage()
                .footer(
                        "",
                        "A mapping that cannot be converted faithfully gets no job. The report says why, and the exit code is still 0.");
        spec.addPositional(Options.positional(0, "EXPORT", "The XML file."));
        spec.addOption(
                Options.single("DIR", "Required. The folder for the jobs, which is made if need be.", "-o", "--output")
                        .required(true)
                        .build());
        spec.addOption(Options.flag("Replace files that are there and differ.", "--overwrite")
                .build());
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        String export = arguments.matchedPositionalValue(0, "");
        String folder = arguments.matchedOptionValue("--output", "");
        Import result = Import.of(console.resolve(export), export);
        try {
            write(result.files(), console.resolve(folder), folder, arguments.hasMatchedOption("--overwrite"));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write to " + folder, e);
        }
        List<Outcome> refused = result.outcomes().stream()
                .filter(outcome -> !outcome.isConverted())
                .toList();
        for (Outcome outcome : refused) {
            console.err()
                    .println("warning: "
                            + Quoting.oneLine(outcome.mapping() + " is refused. "
                                    + outcome.notes().get(0)));
        }
        console.err()
                .println("Converted " + (result.outcomes().size() - refused.size()) + " of "
                        + Wording.count(result.outcomes().size(), "mapping") + ". See " + Path.of(folder, "report.md")
                        + ".");
        return 0;
    }

    private static void write(Map<String, String> files, Path folder, String name, boolean overwrites)
            throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw KeyhitException.job(name + " is a file. Name a folder for the jobs.");
        }
        Files.createDirectories(folder);
        try (Publication publication = new Publication()) {
            List<Output> outputs = new ArrayList<>();
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                String shown = Path.of(name, file.getKey()).toString();
                byte[] content = file.getValue().getBytes(UTF_8);
                if (!overwrites && Files.isRegularFile(path) && !Arrays.equals(content, Files.readAllBytes(path))) {
                    throw KeyhitException.job(
                            shown + " is there already, and differs. Name another folder, or add --overwrite.");
                }
                Output output = publication.create(shown, path);
                output.write(content, content.length);
                outputs.add(output);
            }
            publication.publish(outputs);
        }
    }
}
