package io.keyhit.migrate.translate;

import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.JobDraft;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths of a job's files: the export's names, in folders that are parameters. */
final class FileNames {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\$?\\w+");

    private record Use(Instance user, String folder, String parameter, String name) {
        boolean writes() {
            return user.type().equals(Instance.TARGET);
        }
    }

    private final JobDraft job;
    private final List<Use> uses = new ArrayList<>();

    FileNames(JobDraft job) {
        this.job = job;
    }

    /** {@code role} starts the names of the session's settings, as in {@code Source filename}. */
    String path(Environment user, String role, String folderParameter, String fallback) {
        Properties settings = user.instance().properties();
        String written = settings.get(role + " filename").replace('\\', '/');
        int slash = written.lastIndexOf('/');
        String folder = (settings.get(role + " file directory").replace('\\', '/') + written.substring(0, slash + 1))
                .replaceFirst("/$", "");
        String name = written.substring(slash + 1);
        if (name.matches("\\.+") || name.contains("${")) {
            throw new Refusal(written + " is not the name of a file.");
        } else if (name.isEmpty()) {
            name = fallback;
            user.note("the export does not name its file, so the job has " + name + ".");
        }
        String start = PARAMETER.matcher(name).matches() ? fallback : "";
        name = PARAMETER
                .matcher(name)
                .replaceAll(found -> Matcher.quoteReplacement("${" + parameter(found.group(), start, user) + "}"));
        Use use = new Use(user.instance(), folder, folder(folderParameter, folder), name);
        uses.forEach(other -> requireApart(use, other));
        uses.add(use);
        return "${" + use.parameter() + "}/" + name;
    }

    private static String parameter(String name, String fallback, Environment user) {
        if (user.defaultOf(name).matches("(?s).*([/\\\\]|\\$\\{).*")) {
            throw new Refusal(
                    "the default of " + name + ", " + user.defaultOf(name) + ", is not the name of a file alone.");
        }
        return user.declares(name) && !user.defaultOf(name).isEmpty()
                ? user.variable(name).text().substring(2)
                : user.outside(name, fallback);
    }

    /** The parameter for one of the export's folders. */
    String folder(String wantedName, String original) {
        Block declaration =
                Block.of(Key.TYPE, "text").put(Key.DEFAULT, ".").about(original.isEmpty() ? "" : "Was " + original);
        return job.parameter(wantedName + " " + original, wantedName, declaration);
    }

    private void requireApart(Use one, Use other) {
        if (one.name().equals(other.name()) && (one.writes() || other.writes())) {
            if (one.parameter().equals(other.parameter())
                    || (!one.folder().isEmpty() && one.folder().equals(other.folder()))) {
                throw new Refusal("it shares the file " + one.name() + " with "
                        + other.user().name() + ", and a job cannot read or write a target twice.");
            }
            job.note("Two of its files are named " + one.name() + ", so " + one.parameter() + " and "
                    + other.parameter() + " must be given different folders.");
        }
    }
}
