package io.keyhit.plan.setup;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.FileOptions;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.OutputSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.job.TypeSpec;
import io.keyhit.storage.AccessRights;
import io.keyhit.storage.Publication;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.StreamOutput;
import io.keyhit.table.Table;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.file.InputFile;
import io.keyhit.table.file.OutputStyle;
import io.keyhit.table.file.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that a job names: opens those it reads, and sees that none is written over or written twice. */
public final class JobFiles {

    private record Input(Path path, String name) {}

    private final Path directory;
    private final Parameters parameters;
    private final Settings settings;

    private final List<Input> inputs = new ArrayList<>();
    private final List<Destination> outputs = new ArrayList<>();
    private final List<String> misnamed = new ArrayList<>();
    private final List<Path> pipes = new ArrayList<>();
    private final IdentityHashMap<Location.File, FileSet> sets = new IdentityHashMap<>();
    private final Scratch scratch;
    private boolean readsStandardInput;

    JobFiles(Path directory, Parameters parameters, Settings settings) {
        this.directory = directory;
        this.parameters = parameters;
        this.settings = settings;
        this.scratch = new Scratch(settings.folders().temporary());
        for (Settings.NamedFile input : settings.otherInputs()) {
            inputs.add(new Input(input.path(), input.name().value()));
        }
    }

    /** For {@code settles}, see {@link InputFile}. */
    Table open(Location.File spec, Map<String, TypeSpec> declared, boolean isSource, boolean settles) {
        FileSet set = setOf(spec);
        FileOptions options = spec.options();
        Key unused = options.given().isEmpty() ? null : options.firstUnused(key -> anyTakes(set, options, key));
        List<InputFile> files = new ArrayList<>();
        FileTable table = null;
        try {
            for (FileSet.Entry entry : set.files()) {
                files.add(input(entry, settles));
            }
            table = new FileTable(
                    set.name(),
                    files,
                    set.isOneFile(),
                    new Reading(
                            options,
                            isSource,
                            settings.chunkBytes(),
                            settings.memory(),
                            declared,
                            new HashSet<>(),
                            scratch));
        } catch (RuntimeException e) {
            files.forEach(InputFile::close);
            if (unused == null) {
                throw e;
            }
        }
        // A job can be run on its own rejects, in whichever format they are.
        if (unused != null && (table == null || !table.isRejects())) {
            if (table != null) {
                table.close();
            }
            throw options.refusal(unused, set.files().get(0).name());
        }
        return requireNonNull(table);
    }

    private static boolean anyTakes(FileSet set, FileOptions options, Key key) {
        return set.files().stream()
                .anyMatch(file -> options.formatOf(file.name()).readsWith(key));
    }

    private InputFile input(FileSet.Entry entry, boolean settles) {
        Path path = entry.path();
        if (path == null) {
            if (readsStandardInput) {
                throw entry.place().mistake("standard input can be read only once. Name a file for the other table.");
            }
            readsStandardInput = true;
            return InputFile.of("standard input", settings.standardInput());
        }
        try {
            requireReadable(entry.name(), path, entry.place());
            return Files.isRegularFile(path)
                    ? InputFile.of(entry.name(), path, settles)
                    : InputFile.of(entry.name(), Files.newInputStream(path));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + entry.name(), e);
        }
    }

    private FileSet setOf(Location.File spec) {
        FileSet set = sets.get(spec);
        if (set == null) {
            set = new FileSet(spec, directory, parameters);
            sets.put(spec, set);
        }
        return set;
    }

    /** The first path that the job gives for a table. */
    Path path(Location.File spec) {
        return setOf(spec).paths().get(0);
    }

    /** What tells a table's files from those of all others, whether or not they are there. */
    String identity(Location.File spec) {
        List<String> names = new ArrayList<>();
        for (Path path : setOf(spec).paths()) {
            names.add(identity(path));
        }
        return (spec.indirect() ? "listed in " : "") + String.join("\n", names);
    }

    /** A file's whole name, which is the same by whichever way its folder is reached, and whether or not it is there. */
    static String identity(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        try {
            return requireNonNull(absolute.getParent())
                    .toRealPath()
                    .resolve(absolute.getFileName())
                    .toString();
        } catch (IOException e) {
            return absolute.toString();
        }
    }

    private void requireReadable(String name, Path path, Place place) throws IOException {
        if (!Files.exists(path) || Files.isDirectory(path)) {
            throw place.mistake(missing(name, path));
        }
        for (Path pipe : pipes) {
            if (Files.isSameFile(pipe, path)) {
                throw place.mistake(
                        name + " is a pipe, which can be read only once. Use one lookup in several steps, or a file.");
            }
        }
        if (!Files.isRegularFile(path)) {
            pipes.add(path);
        }
    }

    /** Notes a file that the job names as a table, whether or not this run opens it. */
    void protect(TableSpec spec) {
        if (spec.location() instanceof Location.File file) {
            for (FileSet.Entry input : setOf(file).inputs()) {
                if (input.path() != null) {
                    protect(input.path(), input.name());
                }
            }
        }
    }

    /** The files that no output may replace. */
    public List<Path> inputs() {
        return inputs.stream().map(Input::path).toList();
    }

    void protect(Path path, String name) {
        inputs.add(new Input(path, name));
    }

    private static String missing(String name, Path path) {
        return Files.isDirectory(path)
                ? name + " is a folder, not a file. To read the files in it, write a pattern such as " + name
                        + "/*.csv."
                : "there is no file " + name + " (looked for " + path.normalize() + ").";
    }

    public Destination destination(OutputSpec spec) {
        String name = spec.file() == null ? StreamOutput.STANDARD : parameters.expand(spec.file());
        Destination destination = new Destination(
                name, spec.file() == null ? null : resolve(name, spec.place()), OutputStyle.of(spec, name));
        requireFree(destination.name(), destination.path(), spec.place());
        outputs.add(destination);
        String warning = OutputStyle.misnamed(spec, name);
        if (warning != null) {
            misnamed.add(warning);
        }
        return destination;
    }

    /** A warning for each destination whose name promises another format. */
    public List<String> misnamed() {
        return List.copyOf(misnamed);
    }

    /** Takes a file that the caller writes itself. */
    public void reserve(Settings.NamedFile file) {
        requireFree(file.name().value(), file.path(), file.name().place());
        outputs.add(new Destination(file.name().value(), file.path(), OutputStyle.PLAIN));
    }

    /** Checks that a file, or standard output if the path is null, can be written without harm to the job's own. */
    void requireFree(String name, @Nullable Path path, Place place) {
        if (path != null && Publication.isStream(path)) {
            return;
        }
        try {
            for (Destination other : outputs) {
                Path taken = other.path();
                if (path == null
                        ? taken == null
                        : taken != null && !Publication.isStream(taken) && isSameFile(path, taken)) {
                    throw place.mistake(name + " would be written twice. Give each output a file of its own.");
                }
            }
            if (path != null) {
                requireReplaceable(name, path, place);
            }
        } catch (IOException e) {
            throw place.mistake("cannot write " + name + ": "
                    + (e instanceof NoSuchFileException ? "its folder is not there" : KeyhitException.reason(e)) + ".");
        }
    }

    private void requireReplaceable(String name, Path path, Place place) throws IOException {
        if (Files.isDirectory(Publication.destination(path))) {
            throw place.mistake(name + " is a folder. Name a file to write.");
        }
        for (Input input : inputs) {
            if (Files.exists(input.path()) && isSameFile(path, input.path())) {
                throw place.mistake(
                        name + " is also an input of the job, which writing it would destroy. Write to another file.");
            }
        }
        for (FileSet set : sets.values()) {
            if (set.wouldRead(path)) {
                throw place.mistake(name + " would be an input of the job's next run, as one of " + set.name()
                        + ". Write it to another folder, or under a name that the pattern does not match.");
            }
        }
        requireWritable(name, path, place);
    }

    /** Refuses a read-only file that the job would replace. */
    public static void requireWritable(String name, Path path, Place place) {
        try {
            if (AccessRights.isReadOnly(path)) {
                throw place.mistake(AccessRights.readOnly(name));
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + name, e);
        }
    }

    private static boolean isSameFile(Path one, Path other) throws IOException {
        if (Files.exists(one) || Files.exists(other)) {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        }
        return Publication.destination(one).equals(Publication.destination(other));
    }

    Path resolve(String name, Place place) {
        return FileSet.resolve(directory, name, place);
    }

    /** Removes the copies that were made of pipes and archives. */
    void close() {
        scratch.close();
    }
}
