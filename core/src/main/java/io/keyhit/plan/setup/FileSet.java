package io.keyhit.plan.setup;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.Location;
import io.keyhit.job.SmallTextFile;
import io.keyhit.job.Text;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a table's paths, globs or list stand for at the start of a run. They need not exist. */
final class FileSet {
    static final String STANDARD_INPUT = "-";

    /** A file, which messages call {@code name} and the job names at {@code place}. Standard input has no path. */
    record Entry(String name, @Nullable Path path, Place place) {}

    private final Path directory;
    private final List<String> written = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private final List<Glob> globs = new ArrayList<>();
    private final Place place;
    private @Nullable Entry list;

    /** What is wrong with it, which matters only to a run that opens the table. */
    private @Nullable KeyhitException mistake;

    FileSet(Location.File spec, Path directory, Parameters parameters) {
        this.directory = directory;
        this.place = spec.paths().get(0).place();
        for (Text path : spec.paths()) {
            written.add(parameters.expand(path));
        }
        try {
            for (int i = 0; i < written.size(); i++) {
                if (spec.indirect()) {
                    addListed(written.get(i));
                } else {
                    add(written.get(i), spec.paths().get(i).place());
                }
            }
        } catch (KeyhitException e) {
            mistake = e;
        }
    }

    private void add(String name, Place at) {
        Glob glob = Glob.of(name, directory);
        if (glob == null) {
            entries.add(new Entry(name, name.equals(STANDARD_INPUT) ? null : resolve(directory, name, at), at));
            return;
        }
        globs.add(glob);
        try {
            List<String> names = glob.names();
            if (names.isEmpty()) {
                throw at.mistake("there is no file " + name + ", and none matches it as a pattern (looked in "
                        + directory.toAbsolutePath().normalize() + ").");
            }
            names.forEach(found -> entries.add(new Entry(found, resolve(directory, found, at), at)));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot list the files of " + name, e);
        }
    }

    private void addListed(String name) {
        Path path = resolve(directory, name, place);
        list = new Entry(name, path, place);
        List<String> lines =
                SmallTextFile.read(path, name, "list of files").lines().toList();
        String folder =
                name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf(java.io.File.separatorChar)) + 1);
        for (int i = 0; i < lines.size(); i++) {
            // Windows puts quotes around a path that is copied.
            String line = lines.get(i).strip().replaceFirst("^\"(.*)\"$", "$1");
            if (!line.isEmpty()) {
                add(
                        new java.io.File(line).isAbsolute()
                                ? line
                                : folder.isEmpty() && line.equals(STANDARD_INPUT) ? "./-" : folder + line,
                        Place.line(name, i + 1));
            }
        }
        if (entries.isEmpty()) {
            throw KeyhitException.data(name + " is empty: it lists no file.");
        }
    }

    static Path resolve(Path directory, String name, Place place) {
        try {
            return directory.resolve(name);
        } catch (InvalidPathException e) {
            throw place.mistake(Wording.quote(name) + " is not a valid path: " + e.getReason() + ".");
        }
    }

    /** What messages call the table. */
    String name() {
        if (written.size() > 1) {
            return written.get(0) + " and " + Wording.count(written.size() - 1, "other file");
        }
        return list != null
                ? "the files of " + list.name()
                : written.get(0).equals(STANDARD_INPUT) ? "standard input" : written.get(0);
    }

    /** The files to read, in order. */
    List<Entry> files() {
        if (mistake != null) {
            throw mistake;
        }
        return entries;
    }

    /** Whether the job names exactly one file, rather than what may come to stand for others. */
    boolean isOneFile() {
        return written.size() == 1 && list == null && globs.isEmpty();
    }

    /** The paths as the job has them, with any wildcards. */
    List<Path> paths() {
        List<Path> paths = new ArrayList<>();
        for (String name : written) {
            // Not every system allows wildcards in a path.
            paths.add(resolve(
                    directory, globs.isEmpty() ? name : name.replace("*", "%2A").replace("?", "%3F"), place));
        }
        return paths;
    }

    /** All files that reading it takes, the list included. */
    List<Entry> inputs() {
        List<Entry> inputs = new ArrayList<>(entries);
        if (list != null) {
            inputs.add(list);
        }
        return inputs;
    }

    /** Whether a later run would read a file that is written at that path. */
    boolean wouldRead(Path file) throws IOException {
        for (Glob glob : globs) {
            if (glob.wouldRead(file)) {
                return true;
            }
        }
        return false;
    }
}
