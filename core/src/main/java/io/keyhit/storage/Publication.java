package io.keyhit.storage;

import io.keyhit.error.KeyhitException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** The files of one run. None changes until {@link #publish}; closing discards those that were not published. */
public final class Publication implements AutoCloseable {
    private static final int MOST_LINKS = 40;

    private final List<PendingFile> pending = new ArrayList<>();
    private final List<Closeable> streams = new ArrayList<>();
    private final List<Output> ahead = new ArrayList<>();
    private final CommitSequence commits = new CommitSequence();

    /** The file that writing to {@code path} changes: through symbolic links, even to a file that is not there yet. */
    public static Path destination(Path path) throws IOException {
        Path file = path.toAbsolutePath();
        for (int links = 0; links < MOST_LINKS && isLink(file); links++) {
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        Path folder = file.getParent();
        return folder == null ? file : folder.toRealPath().resolve(file.getFileName());
    }

    /** {@link Files#isSymbolicLink} would take a failure for a no, and the link would be replaced. */
    private static boolean isLink(Path file) throws IOException {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                    .isSymbolicLink();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Whether the path is a pipe, a device or an open descriptor, which is written to and never replaced. */
    public static boolean isStream(Path path) {
        try {
            return isKnownStream(path);
        } catch (IOException e) {
            // Starting the file looks again, and says what is wrong.
            return false;
        }
    }

    /** It looks once, and takes no failure for an answer: a file would be appended to, or a device replaced. */
    private static boolean isKnownStream(Path path) throws IOException {
        Path absolute = path.toAbsolutePath().normalize();
        try {
            return absolute.startsWith("/dev/fd")
                    || absolute.startsWith("/dev/stdout")
                    || absolute.startsWith("/dev/stderr")
                    || Files.readAttributes(path, BasicFileAttributes.class).isOther();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Starts a file, which messages call {@code name}. */
    public Output create(String name, Path path) {
        try {
            if (isKnownStream(path)) {
                // Opening a pipe waits for its reader, and must not keep the run from being closed meanwhile.
                OutputStream stream = Files.newOutputStream(path, StandardOpenOption.APPEND);
                synchronized (this) {
                    streams.add(stream);
                }
                return new StreamOutput(name, stream);
            }
            synchronized (this) {
                commits.requireAllowed();
                PendingFile file = new PendingFile(name, destination(path));
                pending.add(file);
                return file;
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot write " + name, e);
        }
    }

    /** As {@link #create}, for a file that takes its place before any database commits and before the other files. */
    public Output createAhead(String name, Path path) {
        Output output = create(name, path);
        synchronized (this) {
            ahead.add(output);
        }
        return output;
    }

    /** Puts these of the outputs in place, each atomically, once all of them are safely on the disk. */
    public void publish(List<Output> outputs) {
        publish(List.of(), outputs);
    }

    /**
     * Once these of the outputs are safely on the disk, puts in place those that {@linkplain #createAhead go ahead}, commits
     * each database, and then puts each other file in place.
     */
    public synchronized void publish(List<Commit> databases, List<Output> outputs) {
        commits.requireAllowed();
        List<PendingFile> files = new ArrayList<>(pending);
        files.retainAll(outputs);
        List<Commit> parts = new ArrayList<>();
        List<Commit> later = new ArrayList<>(databases);
        for (PendingFile file : files) {
            file.prepare();
            (ahead.contains(file) ? parts : later).add(new CommitSequence.Rename(file));
        }
        parts.addAll(later);
        try {
            commits.run(parts);
        } finally {
            pending.removeIf(commits::hasSettled);
        }
    }

    /** How far it has come. Any thread may ask, without waiting for a commit that is under way. */
    public CommitSequence commits() {
        return commits;
    }

    /** May be called from any thread, and more than once. */
    @Override
    public void close() {
        commits.forbid();
        discardRest();
    }

    private synchronized void discardRest() {
        for (PendingFile file : pending) {
            IOUtils.closeQuietly(file::discard);
        }
        pending.clear();
        for (Closeable stream : streams) {
            IOUtils.closeQuietly(stream);
        }
    }
}
