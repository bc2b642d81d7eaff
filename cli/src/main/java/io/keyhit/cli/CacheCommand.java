package io.keyhit.cli;

import io.keyhit.cache.CacheFile;
import io.keyhit.cache.CacheFolder;
import io.keyhit.cache.Manifest;
import io.keyhit.data.Names;
import io.keyhit.error.DamagedFile;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.PersistSpec;
import io.keyhit.job.Text;
import io.keyhit.run.Run;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code keyhit cache}: lists, builds, verifies and drops persistent caches. */
final class CacheCommand implements Command {
    private static final List<String> ACTIONS = List.of("list", "build", "verify", "drop");

    @Override
    public void describe(CommandSpec spec) {
        spec.usageMessage().description("Manage persistent caches.");
        spec.usageMessage().customSynopsis("keyhit cache list | build JOB | verify NAME | drop NAME [OPTIONS]");
        spec.usageMessage()
                .footer(
                        "",
                        "build makes each of a job's caches anew and writes nothing else. Only it takes options besides --cache-dir.");
        spec.addPositional(Options.positional(0, "ACTION", String.join(", ", ACTIONS) + ".").toBuilder()
                .completionCandidates(ACTIONS)
                .build());
        spec.addPositional(
                Options.positional(1, "JOB|NAME", "The job to build the caches of, or the name of a cache.").toBuilder()
                        .required(false)
                        .arity("0..1")
                        .build());
        JobOptions.describe(spec);
        Execution.describe(spec);
    }

    @Override
    public int execute(ParseResult arguments, Console console) {
        String action = arguments.matchedPositionalValue(0, "");
        String subject = arguments.matchedPositionalValue(1, "");
        if (!ACTIONS.contains(action)) {
            throw KeyhitException.job("there is no command cache " + action + ". " + Wording.suggest(action, ACTIONS));
        }
        if (subject.isEmpty() != action.equals("list")) {
            throw KeyhitException.job("write keyhit cache list, build JOB, verify NAME or drop NAME.");
        }
        if (action.equals("build")) {
            Execution execution = new Execution(arguments, console);
            return execution.run(() ->
                    JobOptions.prepare(subject, arguments, console, execution).only(Run.Purpose.BUILD_CACHES));
        }
        for (picocli.CommandLine.Model.OptionSpec option : arguments.matchedOptions()) {
            if (!List.of("--cache-dir", "--quiet").contains(option.longestName())) {
                throw KeyhitException.job(option.longestName() + " is for cache build, not for cache " + action + ".");
            }
        }
        CacheFolder folder = new CacheFolder(Folders.caches(arguments, console));
        folder.sweep();
        if (action.equals("list")) {
            console.print(list(folder));
            return 0;
        }
        String name =
                PersistSpec.checkedName(new Text(subject, new Place("NAME"))).value();
        if (!folder.names().contains(Names.key(name))) {
            throw KeyhitException.job("there is no cache " + name + " in " + folder.path() + ". "
                    + Wording.suggest(name, folder.names()));
        }
        new Execution(arguments, console)
                .notice(
                        action.equals("verify")
                                ? verify(folder, name)
                                : drop(folder, name, new Execution(arguments, console)));
        return 0;
    }

    private static String list(CacheFolder folder) {
        StringBuilder list = new StringBuilder();
        int width = folder.names().stream().mapToInt(String::length).max().orElse(0);
        for (String name : folder.names()) {
            String line;
            try (CacheFile cache = folder.open(name)) {
                line = cache == null ? "dropped just now" : describe(cache);
            } catch (DamagedFile e) {
                line = "damaged";
            }
            list.append(name)
                    .append(" ".repeat(Math.max(0, width - name.length()) + 2))
                    .append(line)
                    .append('\n');
        }
        return list.toString();
    }

    private static String describe(CacheFile cache) {
        Manifest manifest = cache.manifest();
        return Wording.count(manifest.referenceRows(), "row") + " of "
                + manifest.table().name() + ", " + Wording.bytes(cache.bytes()) + ", " + Wording.duration(cache.age())
                + " old";
    }

    private static String verify(CacheFolder folder, String name) {
        try (CacheFile cache = folder.open(name)) {
            if (cache == null) {
                throw KeyhitException.job("there is no cache " + name + ".");
            }
            cache.indexes().verify();
            return "the cache " + name + " is sound: " + describe(cache);
        } catch (DamagedFile e) {
            throw KeyhitException.data(e.getMessage() + " Build it again with keyhit cache build, or drop it.");
        }
    }

    private static String drop(CacheFolder folder, String name, Messages messages) {
        try (CacheFolder.Change change = folder.change(name, messages)) {
            change.drop();
        }
        return "the cache " + name + " is dropped";
    }
}
