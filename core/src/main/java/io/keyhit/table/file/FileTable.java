package io.keyhit.table.file;

import static java.util.Objects.requireNonNull;

import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.storage.FileStamp;
import io.keyhit.storage.RecordedPipe;
import io.keyhit.storage.Scratch;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file, which can be scanned again as long as it stays as it was, or a pipe, which can be if it is copied first. */
public final class FileTable implements Table {
    /** Reads a table from the start of a stream of that size, or of -1 if it is not known. */
    public interface Format {
        CsvTable open(InputStream stream, long size);
    }

    private final @Nullable Path path;
    private final @Nullable RecordedPipe pipe;
    private final Format format;
    private final CsvTable first;
    private @Nullable FileStamp stamp;
    private volatile CsvTable current;
    private boolean scanned;

    /** Opens a file. If it {@code settles}, this waits until even a change in the same instant would show in its stamp. */
    public static FileTable of(Path file, boolean settles, Format format) throws IOException {
        return new FileTable(file, settles ? FileStamp.settled(file) : FileStamp.of(file), null, format);
    }

    /** Takes over a pipe. */
    public static FileTable of(InputStream pipe, Format format) throws IOException {
        return new FileTable(null, null, new RecordedPipe(pipe), format);
    }

    private FileTable(@Nullable Path path, @Nullable FileStamp stamp, @Nullable RecordedPipe pipe, Format format)
            throws IOException {
        this.path = path;
        this.stamp = stamp;
        this.pipe = pipe;
        this.format = format;
        this.first = open();
        this.current = first;
    }

    private CsvTable open() throws IOException {
        return path == null
                ? format.open(requireNonNull(pipe).open(), -1)
                : format.open(Files.newInputStream(path), requireNonNull(stamp).size());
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
        return pipe == null || pipe.isKept();
    }

    @Override
    public void makeRepeatable(Scratch scratch) {
        if (pipe != null) {
            pipe.keep(scratch);
        }
    }

    /** The same file from its start, for the caller to close. Reading that leaves this one as it is. */
    public Table openAgain() {
        requireUnchanged();
        try {
            return open();
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name(), e);
        }
    }

    @Override
    public Chunks scan() {
        if (scanned) {
            current.close();
            try {
                current = open();
            } catch (IOException e) {
                throw KeyhitException.machine("cannot read " + name(), e);
            }
            requireUnchanged();
        } else if (pipe != null) {
            pipe.forget();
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
        IOUtils.closeQuietly(pipe);
    }
}
