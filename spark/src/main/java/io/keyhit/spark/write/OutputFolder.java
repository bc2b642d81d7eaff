package io.keyhit.spark.write;

import io.keyhit.error.Place;
import io.keyhit.spark.table.Storage;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A target or the rejects, as a folder of part files that is filled beside its place and then moved there. */
final class OutputFolder {
    private final String name;
    private final Path path;
    private final Path staging;
    private final FileSystem files;

    OutputFolder(String name, Path path, Storage storage) throws IOException {
        this.name = name;
        this.path = path;
        this.staging = new Path(path.getParent(), ".keyhit-" + UUID.randomUUID());
        this.files = storage.of(path);
    }

    /** Stops a job that would write over what it reads, or over what no job has written. */
    void check(Set<Path> inputs, List<OutputFolder> others, Place place) throws IOException {
        Path real = real(path);
        for (Path input : inputs) {
            if (isWithin(real(input), real)) {
                throw place.mistake(
                        name + " is also an input of the job, which writing it would destroy. Write to another file.");
            }
        }
        for (OutputFolder other : others) {
            if (isWithin(real, real(other.path)) || isWithin(real(other.path), real)) {
                throw place.mistake(name + " would be written twice. Give each output a folder of its own.");
            }
        }
        if (files.exists(path) && files.getFileStatus(path).isDirectory()) {
            for (FileStatus entry : files.listStatus(path)) {
                String file = entry.getPath().getName();
                if (entry.isDirectory() || !file.matches("\\.?(part-[0-9]{5}.*|_SUCCESS(\\.crc)?)")) {
                    throw place.mistake(name + " is a folder that holds " + file
                            + ", which is no part file, and writing it would destroy that. Name another folder.");
                }
            }
        }
    }

    /** A local file may have several names. */
    private static Path real(Path path) throws IOException {
        return "file".equals(path.toUri().getScheme())
                ? new Path("file", null, new File(path.toUri().getPath()).getCanonicalPath())
                : path;
    }

    private static boolean isWithin(Path inner, Path outer) {
        return (inner + "/").startsWith(outer + "/");
    }

    String name() {
        return name;
    }

    /** Where tasks write. A task that Spark has given up may go on writing there. */
    Path attempts() {
        return new Path(staging, "attempts");
    }

    /** What is to be published. */
    Path ready() {
        return new Path(staging, "ready");
    }

    /** Takes the file of a task whose result Spark has accepted. */
    void accept(String attempt, String part) throws IOException {
        files.mkdirs(ready());
        move(new Path(attempts(), attempt), new Path(ready(), part));
    }

    void publish() throws IOException {
        Path old = new Path(path.getParent(), staging.getName() + "-old");
        boolean replaces = files.exists(path);
        if (replaces) {
            move(path, old);
        }
        try {
            move(ready(), path);
        } catch (IOException e) {
            if (replaces) {
                move(old, path);
            }
            throw e;
        }
        files.delete(old, true);
    }

    private void move(Path from, Path to) throws IOException {
        if (!files.rename(from, to)) {
            throw new IOException(from + " cannot be moved to " + to);
        }
    }

    /** Removes all that is not published. */
    void discard() throws IOException {
        files.delete(staging, true);
    }
}
