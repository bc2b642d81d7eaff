package io.keyhit.table.file;

import io.keyhit.error.Wording;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.job.Format;
import io.keyhit.storage.FileStamp;
import io.keyhit.storage.Output;
import io.keyhit.storage.RecordedPipe;
import io.keyhit.storage.Scratch;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file or several, which can be scanned again as long as they stay as they were. A pipe can if it is copied first. */
public final class FileTable implements Table {
    private final String name;
    private final List<InputFile> files;
    private final boolean isOneFile;
    private final Reading reading;
    private final Pass first;
    private volatile Pass current;
    private boolean scanned;

    /**
     * Takes over the files, and reads their columns.
     *
     * @param isOneFile whether the job names exactly this file, rather than a list or a glob that may come to hold others
     */
    public FileTable(String name, List<InputFile> files, boolean isOneFile, Reading reading) {
        this.name = name;
        this.files = files;
        this.isOneFile = isOneFile;
        this.reading = reading;
        if (files.size() > 1) {
            // Each is opened once for its columns, and again for its rows.
            makeRepeatable(reading.scratch());
        }
        this.first = files.size() == 1 ? files.get(0).open(reading) : new SeveralFiles(files, reading);
        this.current = first;
    }

    private Pass again() {
        requireUnchanged();
        return first.again();
    }

    /** The path of its one file; null for a pipe, a list or a glob. */
    public @Nullable Path path() {
        return isOneFile ? files.get(0).path() : null;
    }

    /** Whether it is a source of which any file is a rejects file. */
    public boolean isRejects() {
        return first.isRejects();
    }

    /** The state of its files before they were opened, as a text that any change would change; null if one is a pipe. */
    public @Nullable String stamp() {
        List<String> stamps = new ArrayList<>();
        for (InputFile file : files) {
            if (file.stamp() == null) {
                return null;
            }
            stamps.add(
                    isOneFile
                            ? String.valueOf(file.stamp())
                            : file.stamp() + " "
                                    + Objects.requireNonNull(file.path()).getFileName());
        }
        return String.join("\0", stamps);
    }

    /** About how many bytes a row takes in its files; 1 if there is no telling. */
    public long rowBytes() {
        long bytes = 0;
        for (InputFile file : files) {
            FileStamp stamp = file.stamp();
            bytes += stamp == null ? 0 : stamp.size();
        }
        return estimatedRows() <= 0 ? 1 : Math.max(1, bytes / estimatedRows());
    }

    /** Stops the run if a file is no longer the one that was opened. */
    public void requireUnchanged() {
        for (InputFile file : files) {
            file.requireUnchanged();
        }
    }

    /** Takes its one file as it is now for the one to read, after the run has replaced it with one of the same columns. */
    public void accept() {
        files.get(0).accept();
    }

    /** Why it cannot be written anew with all that it holds, as the rest of a sentence about it; or null if it can. */
    public @Nullable String obstacleToRewriting() {
        Format format = reading.options().formatOf(name);
        if (!isOneFile) {
            return "may be several files";
        }
        return path() == null ? "is a pipe" : format == Format.CSV ? null : "has the format " + format;
    }

    /** Writes rows so that they could be this file's. There must be no {@linkplain #obstacleToRewriting obstacle}. */
    public Operator rewriter(Output output) {
        return FileTargets.packed(output, false, ((TextTable) ((InputFile.Open) first).rows()).style()::writer);
    }

    @Override
    public boolean isRepeatable() {
        for (InputFile file : files) {
            RecordedPipe pipe = file.pipe();
            if (pipe != null && !pipe.isKept()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void makeRepeatable(Scratch scratch) {
        for (InputFile file : files) {
            RecordedPipe pipe = file.pipe();
            if (pipe != null) {
                pipe.keep(scratch);
            }
        }
    }

    /** Its rows from the start, for the caller to close. Reading them leaves this table as it is. */
    public Chunks scanAside() {
        Pass pass = again();
        Chunks chunks = pass.scanOrClose();
        return new Chunks() {
            @Override
            public @Nullable Chunk next(Lane lane) {
                return chunks.next(lane);
            }

            @Override
            public void close() {
                pass.close();
            }
        };
    }

    @Override
    public Chunks scan() {
        RecordedPipe pipe = files.get(0).pipe();
        if (scanned) {
            current.close();
            current = again();
            requireUnchanged();
        } else if (pipe != null) {
            pipe.forget();
        }
        scanned = true;
        return current.scan();
    }

    @Override
    public String name() {
        return name;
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
        List<String> skipped = new ArrayList<>();
        if (current.titles() > 0) {
            skipped.add(Wording.count(current.titles(), "title row"));
        }
        if (current.blankLines() > 0) {
            skipped.add(Wording.count(current.blankLines(), "blank line"));
        }
        return skipped;
    }

    @Override
    public void close() {
        current.close();
        for (InputFile file : files) {
            file.close();
        }
    }
}
