package io.keyhit.spark.write;

import io.keyhit.error.Place;
import io.keyhit.spark.table.SharedFolder;
import io.keyhit.spark.table.Storage;
import io.keyhit.storage.AccessRights;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;

/** A target or the rejects, as a folder of part files that is filled beside its place and then moved there. */
final class OutputFolder {
    private final String name;
    private final Path path;
    private final Path staging;
    private final Storage storage;
    private final FileSystem files;
    private boolean isKept;

    OutputFolder(String name, Path path, Storage storage) throws IOException {
        this.name = name;
        this.path = path;
        this.staging = new Path(path.getParent(), ".keyhit-" + UUID.randomUUID());
        this.storage = storage;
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
        if (!files.exists(path)) {
            return;
        }
        FileStatus old = files.getFileStatus(path);
        requireWritable(old, name, place);
        if (old.isDirectory()) {
            for (FileStatus entry : files.listStatus(path)) {
                String file = entry.getPath().getName();
                if (entry.isDirectory() || !file.matches("\\.?(part-[0-9]{5}.*|_SUCCESS(\\.crc)?)")) {
                    throw place.mistake(name + " is a folder that holds " + file
                            + ", which is no part file, and writing it would destroy that. Name another folder.");
                }
                requireWritable(entry, name + "/" + file, place);
            }
        }
    }

    private static void requireWritable(FileStatus file, String name, Place place) throws IOException {
        // Hadoop would start a process to learn the permissions of each local file.
        boolean readOnly = "file".equals(file.getPath().toUri().getScheme())
                ? AccessRights.isReadOnly(new File(file.getPath().toUri().getPath()).toPath())
                : !file.getPermission().getUserAction().implies(FsAction.WRITE);
        if (readOnly) {
            throw place.mistake(AccessRights.readOnly(name));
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
    private Path attempts() {
        return new Path(staging, "attempts");
    }

    /** Makes the folder for tasks. */
    SharedFolder open() throws IOException {
        files.mkdirs(attempts());
        return new SharedFolder(name, attempts().toString(), storage);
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
        Path old = new Path(staging, "old");
        boolean replaces = files.exists(path);
        if (replaces) {
            move(path, old);
        }
        try {
            move(ready(), path);
            // Hadoop moves a folder into one that is there, as another run's may be by now.
            Path nested = new Path(path, ready().getName());
            if (files.exists(nested)) {
                move(nested, ready());
                throw new IOException("another run has written it at the same time");
            }
        } catch (IOException e) {
            if (replaces) {
                restore(old, e);
            }
            throw e;
        }
    }

    private void restore(Path old, IOException failure) throws IOException {
        isKept = true;
        if (!files.exists(path) && !files.rename(old, path)) {
            throw new IOException(failure.getMessage() + ". Its earlier rows are now in " + old, failure);
        }
        isKept = false;
    }

    /** Keeps the finished files although they are not published, and says where. */
    String keep() {
        isKept = true;
        return name + " in " + ready();
    }

    private void move(Path from, Path to) throws IOException {
        if (!files.rename(from, to)) {
            throw new IOException(from + " cannot be moved to " + to);
        }
    }

    /** Removes what is neither published nor kept. */
    void discard() throws IOException {
        if (!isKept) {
            files.delete(staging, true);
        }
    }
}
