package io.keyhit.cli;

import io.keyhit.job.Text;
import io.keyhit.plan.setup.Defaults;
import io.keyhit.plan.setup.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Where caches and temporary files go. */
final class Folders {
    private Folders() {}

    static void describeCaches(CommandSpec spec) {
        spec.addOption(Options.single(
                        "FOLDER",
                        "Where persistent caches are kept. Default: KEYHIT_CACHE_DIR, else keyhit in the user's cache folder.",
                        "--cache-dir")
                .build());
    }

    static Settings.Folders of(ParseResult arguments, Console console) {
        Text temporary = Options.text(arguments, "--temp-dir");
        if (temporary != null && !Files.isDirectory(console.resolve(temporary.value()))) {
            throw temporary.place().mistake("there is no folder " + temporary + ".");
        }
        String system = Defaults.temporaryFolder(console.environment());
        return new Settings.Folders(
                caches(arguments, console), console.resolve(temporary == null ? system : temporary.value()));
    }

    static Path caches(ParseResult arguments, Console console) {
        Text given = Options.text(arguments, "--cache-dir");
        return console.resolve(given != null ? given.value() : Defaults.cacheFolder(console.environment()));
    }
}
