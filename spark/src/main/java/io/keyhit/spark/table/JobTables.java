package io.keyhit.spark.table;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.job.Format;
import io.keyhit.job.Job;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import io.keyhit.job.TableSpec;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Parameters;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Tables;
import io.keyhit.spark.rows.Tasks;
import io.keyhit.table.Table;
import io.keyhit.value.Conversions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Opens a job's tables on the driver. The executors read them, except the whole references that are in a database or in one
 * local file of text: the driver needs all their rows anyway, and so no password leaves it.
 */
public final class JobTables implements AutoCloseable {
    private final SparkSession spark;
    private final Storage storage;
    private final Path directory;
    private final Tables own;
    private final Set<org.apache.hadoop.fs.Path> inputs = new HashSet<>();

    public JobTables(SparkSession spark, Job job, Settings settings) {
        Conversions conversions = new Conversions(job.timeZone());
        this.spark = spark;
        this.storage = Storage.of(spark);
        this.directory = job.directory();
        this.own = new Tables(
                job, new Parameters(job.parameters(), settings, conversions), conversions, settings, Messages.NONE);
    }

    public Storage storage() {
        return storage;
    }

    /** Counts a local file among the inputs. */
    public void protect(Path file) throws IOException {
        inputs.add(storage.resolve(directory, file.toAbsolutePath().toString()));
    }

    /** The files that the tables so far are read from. */
    public Set<org.apache.hadoop.fs.Path> inputs() throws IOException {
        for (Path file : own.files().inputs()) {
            protect(file);
        }
        return inputs;
    }

    /** A path with its parameters filled in. */
    public String expand(Text path) {
        return own.parameters().expand(path);
    }

    /** A reference of which the driver reads all rows. */
    public Table whole(Node written, TableSpec spec, String name) {
        if (!(spec.location() instanceof Location.File file)) {
            return frame(spec) == null ? own.open(spec, false) : spread(written, spec, name, true);
        }
        List<Text> names = names(file);
        String first = names.get(0).value();
        if (names.size() == 1
                && !Storage.isAddress(first)
                && Files.isRegularFile(directory.resolve(first))
                && file.options().formatOf(first) != Format.PARQUET) {
            list(names);
            return own.open(spec, false);
        }
        return spread(written, spec, name, true);
    }

    /** A table that the executors read. Messages call it {@code name} unless it has files. */
    public SpreadTable spread(Node written, TableSpec spec, String name, boolean isReference) {
        FrameTable.Opener frame = frame(spec);
        if (frame != null) {
            for (String file :
                    frame.frame().isStreaming() ? new String[0] : frame.frame().inputFiles()) {
                inputs.add(new org.apache.hadoop.fs.Path(URI.create(file)));
            }
            return new FrameTable(name, frame.frame(), spec, isReference);
        }
        if (!(spec.location() instanceof Location.File location)
                || location.paths().get(0).value().equals("-")) {
            throw written.place()
                    .mistake("on Spark, " + (isReference ? "a reference with partitioning: hash" : "the source")
                            + " is a DataFrame or is named in file, since many tasks read it at once and each may be repeated."
                            + " Read any other table as a DataFrame, or write it to files with keyhit run.");
        }
        List<Text> names = names(location);
        List<FileStatus> files = list(names);
        String title = names.stream().map(Text::value).collect(Collectors.joining(", "));
        String first = files.get(0).getPath().getName();
        Format format = location.options().formatOf(first);
        Key unused = location.options().firstUnused(format::readsWith);
        if (unused != null) {
            throw location.options().refusal(unused, first);
        }
        if (format == Format.PARQUET) {
            if (files.stream().anyMatch(file -> Format.archiveOf(file.getPath().getName()) != null)) {
                throw written.place()
                        .mistake("on Spark, a Parquet file cannot be in an archive, as in " + title + ". Unpack it.");
            }
            List<String> paths =
                    files.stream().map(file -> file.getPath().toString()).toList();
            if (files.stream()
                            .map(FileStatus::getPath)
                            .filter(file -> !Storage.isHidden(file))
                            .distinct()
                            .count()
                    < files.size()) {
                throw written.place()
                        .mistake(
                                "on Spark, a Parquet file is passed over if it is named twice or its name starts with _ or a dot, as one of "
                                        + title + " is. Rename it, or name it once.");
            }
            return Tasks.await(() -> ParquetFiles.open(spark, title, paths, spec, isReference));
        }
        Node.Mapping options = Written.keeping(written, key -> Written.isAmong(key, Key.FILE_OPTIONS));
        List<SourceFile> parts = new ArrayList<>();
        for (FileStatus file : files) {
            String path = file.getPath().toString();
            boolean isNamed = files.size() == 1 && title.endsWith(file.getPath().getName());
            parts.add(new SourceFile(path, isNamed ? title : path, file.getLen(), options, !isReference));
        }
        return new SourceFiles(spark, storage, title, parts);
    }

    private static FrameTable.@Nullable Opener frame(TableSpec spec) {
        return spec.location() instanceof Location.Supplied rows && rows.opener() instanceof FrameTable.Opener frame
                ? frame
                : null;
    }

    private List<Text> names(Location.File file) {
        if (file.indirect()) {
            throw file.paths()
                    .get(0)
                    .place()
                    .mistake("on Spark, name the files in file: as a list, a pattern or their folder.");
        }
        return file.paths().stream()
                .map(path -> new Text(expand(path), path.place()))
                .toList();
    }

    private List<FileStatus> list(List<Text> names) {
        List<FileStatus> files = new ArrayList<>();
        for (Text name : names) {
            try {
                files.addAll(storage.list(storage.resolve(directory, name.value()), name.place()));
            } catch (IOException e) {
                throw KeyhitException.machine("cannot read " + name, e);
            }
        }
        files.forEach(file -> inputs.add(file.getPath()));
        return files;
    }

    @Override
    public void close() {
        own.close();
    }
}
