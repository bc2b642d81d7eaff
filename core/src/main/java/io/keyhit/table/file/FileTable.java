package io.keyhit.table.file;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.storage.FileStamp;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that can be scanned again, as long as it stays as it was, or a pipe that cannot. */
public final class FileTable implements Table {
    /** Opens the file at its start. */
    public interface Opener {
        CsvTable open() throws IOException;
    }

    private final @Nullable Path path;
    private final Opener opener;
    private final CsvTable first;
    private @Nullable FileStamp stamp;
    private volatile CsvTable current;
    private boolean scanned;

    /**
     * Opens it.
     *
     * @param path null for a pipe
     * @param settles whether to wait, if need be, until even a change in the same instant would show in its stamp
     */
    public FileTable(@Nullable Path path, boolean settles, Opener opener) throws IOException {
        this.path = path;
        this.opener = opener;
        this.stamp = path == null ? null : settles ? FileStamp.settled(path) : FileStamp.of(path);
        this.first = opener.open();
        this.current = first;
    }

    /** Null for a pipe. */
    public @Nullable Path path() {
        return path;
    }

    /** Its state before it was opened; null for a pipe. */
    public @Nullable FileStamp stamp() {
        return stamp;
    }

    /** Stops the run if the file is no longer the one that was opened. */
    public void requireUnchanged() {
        try {
            if (path != null && !FileStamp.of(path).equals(stamp)) {
                throw KeyhitException.machine(
                        name() + " changed while it was being read. Run the job again once it is complete.");
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name(), e);
        }
    }

    /** Takes the file as it is now for the one to read, after the run has replaced it with one of the same columns. */
    public void accept() {
        try {
            stamp = FileStamp.settled(requireNonNull(path));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name(), e);
        }
    }

    /** How to write rows so that they could be this file's. */
    public CsvStyle style() {
        return first.style();
    }

    @Override
    public boolean isRepeatable() {
        return path != null;
    }

    @Override
    public Chunks scan() {
        if (scanned) {
            current.close();
            try {
                current = opener.open();
            } catch (IOException e) {
                throw KeyhitException.machine("cannot read " + name(), e);
            }
            requireUnchanged();
        }
        scanned = true;
        return current.scan();
    }

    @Override
    public String name() {
        return first.name();
    }

    @Override
    public Schema schema() {
        return first.schema();
    }

    @Override
    public long estimatedRows() {
        return first.estimatedRows();
    }

    @Override
    public double progress() {
        return current.progress();
    }

    @Override
    public List<String> skipped() {
        return current.skipped();
    }

    @Override
    public void close() {
        current.close();
    }
}
