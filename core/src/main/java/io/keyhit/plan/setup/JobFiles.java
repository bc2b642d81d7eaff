package io.keyhit.plan.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.job.CsvOptions;
import io.keyhit.job.Location;
import io.keyhit.job.OutputSpec;
import io.keyhit.job.TableSpec;
import io.keyhit.storage.Publication;
import io.keyhit.table.Table;
import io.keyhit.table.file.CsvTable;
import io.keyhit.table.file.FileTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The files that a job names: opens those it reads, and sees that none is written over or written twice. */
public final class JobFiles {
    private static final List<String> OTHER_FORMATS = List.of(".gz", ".zst", ".xlsx", ".parquet", ".jsonl");
    private static final String STANDARD_INPUT = "-";

    private record Input(Path path, String name) {}

    private final Path directory;
    private final Parameters parameters;
    private final Settings settings;

    private final List<Input> inputs = new ArrayList<>();
    private final List<Destination> outputs = new ArrayList<>();
    private final List<Path> pipes = new ArrayList<>();
    private boolean readsStandardInput;

    JobFiles(Path directory, Parameters parameters, Settings settings) {
        this.directory = directory;
        this.parameters = parameters;
        this.settings = settings;
        for (Settings.NamedFile input : settings.otherInputs()) {
            inputs.add(new Input(input.path(), input.name().value()));
        }
    }

    /** For {@code settles}, see {@link FileTable}. */
    Table open(Location.File spec, boolean isSource, boolean settles) {
        String name = parameters.expand(spec.path());
        Place place = spec.path().place();
        FileTable.Format csv = (stream, size) -> CsvTable.open(new CsvTable.Request(
                name.equals(STANDARD_INPUT) ? "standard input" : name,
                stream,
                size,
                spec.options(),
                isSource,
                settings.chunkBytes()));
        try {
            if (name.equals(STANDARD_INPUT)) {
                if (readsStandardInput) {
                    throw place.mistake("standard input can be read only once. Name a file for the other table.");
                }
                readsStandardInput = true;
                return FileTable.of(settings.standardInput(), csv);
            }
            Path path = readable(name, place, spec.options());
            return Files.isRegularFile(path)
                    ? FileTable.of(path, settles, csv)
                    : FileTable.of(Files.newInputStream(path), csv);
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
    }

    Path path(Location.File spec) {
        return resolve(parameters.expand(spec.path()), spec.path().place());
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

    private Path readable(String name, Place place, CsvOptions options) throws IOException {
        Path path = resolve(name, place);
        if (!Files.exists(path) || Files.isDirectory(path)) {
            boolean glob = name.contains("*") || name.contains("?");
            throw place.mistake(
                    glob
                            ? "this version of Keyhit reads one file for each table, not a pattern such as " + name
                                    + "."
                            : missing(name, path));
        }
        requireCsv(name, options.formatGiven(), place);
        for (Path pipe : pipes) {
            if (Files.isSameFile(pipe, path)) {
                throw place.mistake(
                        name + " is a pipe, which can be read only once. Use one lookup in several steps, or a file.");
            }
        }
        if (!Files.isRegularFile(path)) {
            pipes.add(path);
        }
        return path;
    }

    /** Notes a file that the job names as a table, whether or not this run opens it. */
    void protect(TableSpec spec) {
        if (spec.location() instanceof Location.File file) {
            String name = parameters.expand(file.path());
            if (!name.equals(STANDARD_INPUT)) {
                protect(resolve(name, file.path().place()), name);
            }
        }
    }

    void protect(Path path, String name) {
        inputs.add(new Input(path, name));
    }

    private static String missing(String name, Path path) {
        return Files.isDirectory(path)
                ? name + " is a folder, not a file."
                : "there is no file " + name + " (looked for " + path.normalize() + ").";
    }

    private static void requireCsv(String name, boolean formatGiven, Place place) {
        for (String extension : OTHER_FORMATS.subList(0, formatGiven ? 2 : OTHER_FORMATS.size())) {
            if (name.toLowerCase(Locale.ROOT).endsWith(extension)) {
                throw place.mistake("this version of Keyhit supports delimited text only, not " + extension
                        + " files such as " + name + ".");
            }
        }
    }

    public Destination destination(OutputSpec spec) {
        String name = spec.file() == null ? null : parameters.expand(spec.file());
        int delimiter = spec.delimiter() != CsvOptions.NONE
                ? spec.delimiter()
                : name != null && name.toLowerCase(Locale.ROOT).endsWith(".tsv") ? '\t' : ',';
        if (name != null) {
            requireCsv(name, spec.formatGiven(), spec.place());
        }
        Destination destination = new Destination(
                name == null ? "standard output" : name,
                name == null ? null : resolve(name, spec.place()),
                (byte) delimiter,
                spec.header(),
                spec.encoding());
        requireFree(destination.name(), destination.path(), spec.place());
        outputs.add(destination);
        return destination;
    }

    /** Takes a file that the caller writes itself. */
    public void reserve(Settings.NamedFile file) {
        requireFree(file.name().value(), file.path(), file.name().place());
        outputs.add(new Destination(file.name().value(), file.path(), (byte) ',', false, UTF_8));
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
    }

    private static boolean isSameFile(Path one, Path other) throws IOException {
        if (Files.exists(one) || Files.exists(other)) {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        }
        return Publication.destination(one).equals(Publication.destination(other));
    }

    Path resolve(String name, Place place) {
        try {
            return directory.resolve(name);
        } catch (InvalidPathException e) {
            throw place.mistake(Wording.quote(name) + " is not a valid path: " + e.getReason() + ".");
        }
    }
}
