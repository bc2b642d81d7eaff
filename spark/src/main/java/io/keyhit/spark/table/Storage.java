package io.keyhit.spark.table;

import io.keyhit.error.Place;
import io.keyhit.storage.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** The file systems that Spark is set up for, from the driver or an executor. */
public record Storage(SerializableConfiguration hadoop) implements Serializable {
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*");

    public static Storage of(SparkSession spark) {
        return new Storage(new SerializableConfiguration(spark.sessionState().newHadoopConf()));
    }

    /** Whether a name starts with a scheme, such as {@code hdfs:/}. Any other is local, as on the command line. */
    public static boolean isAddress(String name) {
        return ADDRESS.matcher(name).matches();
    }

    public Path resolve(java.nio.file.Path directory, String name) throws IOException {
        Path path = isAddress(name)
                ? new Path(name)
                : new Path("file", null, directory.resolve(name).normalize().toString());
        return of(path).makeQualified(path);
    }

    /** The local one is taken without its files of checksums. */
    public FileSystem of(Path path) throws IOException {
        FileSystem files = path.getFileSystem(hadoop.value());
        return files instanceof LocalFileSystem local ? local.getRaw() : files;
    }

    /** Whether a file is one that Hadoop's tools keep beside the data. */
    public static boolean isHidden(Path file) {
        return file.getName().startsWith("_") || file.getName().startsWith(".");
    }

    /** A file, the files of a folder, or those of a pattern, in the order of their names. */
    List<FileStatus> list(Path path, Place place) throws IOException {
        FileSystem files = of(path);
        FileStatus[] named = files.exists(path)
                ? new FileStatus[] {files.getFileStatus(path)}
                : files.globStatus(path, file -> !isHidden(file));
        List<FileStatus> found = new ArrayList<>();
        for (FileStatus each : named == null ? new FileStatus[0] : named) {
            found.addAll(
                    each.isDirectory()
                            ? List.of(files.listStatus(each.getPath(), file -> !isHidden(file)))
                            : List.of(each));
        }
        for (FileStatus each : found) {
            if (each.isDirectory()) {
                throw place.mistake(each.getPath()
                        + " is a folder within a folder. Name the files with a pattern, or read them as a DataFrame.");
            }
        }
        if (found.isEmpty()) {
            throw place.mistake("there is no file " + path + ".");
        }
        found.sort(Comparator.comparing(file -> file.getPath().toString()));
        return found;
    }

    /** Where this machine's temporary files go. Each is gone once it is closed. */
    public static Scratch scratch() {
        return new Scratch(java.nio.file.Path.of(SparkFiles.getRootDirectory()));
    }

    InputStream read(String file) throws IOException {
        return of(new Path(file)).open(new Path(file));
    }

    /** Some of a file's bytes. */
    InputStream read(String file, long from, long to) throws IOException {
        FSDataInputStream raw = of(new Path(file)).open(new Path(file));
        raw.seek(from);
        return BoundedInputStream.builder()
                .setInputStream(raw)
                .setMaxCount(to - from)
                .get();
    }

    public OutputStream create(Path file) throws IOException {
        return of(file).create(file, false);
    }
}
