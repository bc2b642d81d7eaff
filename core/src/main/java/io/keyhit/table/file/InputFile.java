package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Chunks;
import io.keyhit.job.Format;
import io.keyhit.storage.FileStamp;
import io.keyhit.storage.RecordedPipe;
import io.keyhit.value.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One of a table's files, which can be opened again as long as it stays as it was; or a pipe, which can if it is kept. */
public final class InputFile implements Closeable {
    private final String name;
    private final @Nullable Path path;
    private final @Nullable RecordedPipe pipe;
    private final boolean settles;
    private @Nullable FileStamp stamp;

    private InputFile(
            String name, @Nullable Path path, @Nullable FileStamp stamp, @Nullable RecordedPipe pipe, boolean settles) {
        this.settles = settles;
        this.name = name;
        this.path = path;
        this.stamp = stamp;
        this.pipe = pipe;
    }

    /** A file. If it {@code settles}, this waits until even a change in the same instant would show in its stamp. */
    public static InputFile of(String name, Path file, boolean settles) throws IOException {
        return new InputFile(name, file, settles ? FileStamp.settled(file) : FileStamp.of(file), null, settles);
    }

    /** Takes over a pipe. */
    public static InputFile of(String name, InputStream pipe) {
        return new InputFile(name, null, null, new RecordedPipe(pipe), false);
    }

    String name() {
        return name;
    }

    /** Null for a pipe. */
    @Nullable
    Path path() {
        return path;
    }

    /** Null for a file. */
    @Nullable
    RecordedPipe pipe() {
        return pipe;
    }

    /** Its state before it was first opened; null for a pipe. */
    @Nullable
    FileStamp stamp() {
        return stamp;
    }

    /** Reads as much as tells its columns. */
    Open open(Reading reading) {
        Content content = null;
        try {
            BasicFileAttributes state = path == null ? null : Files.readAttributes(path, BasicFileAttributes.class);
            content = path == null || state == null
                    ? new Content(name, Objects.requireNonNull(pipe).open(), null, -1, reading.memory())
                    : new Content(name, Files.newInputStream(path), path, state.size(), reading.memory());
            // A cache would be saved under the stamp of a file that a link has stopped naming.
            if (settles && path != null && stamp != null && !stamp.realPath().equals(FileStamp.realPathOf(path))) {
                throw changed();
            }
            return new Open(reading, rowsOf(content, RejectsFile.recognize(content, reading)), content, state);
        } catch (IOException e) {
            IOUtils.closeQuietly(content);
            throw KeyhitException.machine("cannot read " + name, e);
        } catch (RuntimeException | Error e) {
            IOUtils.closeQuietly(content);
            throw e;
        }
    }

    private FileRows rowsOf(Content content, Reading reading) throws IOException {
        Format format = reading.options().formatOf(name);
        if (format == Format.CSV) {
            return TextTable.ofCsv(new Input(content, reading.options().encoding()), reading);
        }
        return format == Format.FIXED
                ? TextTable.ofLines(content, reading, new FixedWidth(reading.options()))
                : Services.format(format, name).open(content, reading);
    }

    /** The file as it was when it was opened. */
    final class Open implements Pass {
        private final Reading reading;
        private final FileRows rows;
        private final Content content;
        private final @Nullable BasicFileAttributes state;
        private volatile boolean ended;

        private Open(Reading reading, FileRows rows, Content content, @Nullable BasicFileAttributes state) {
            this.reading = reading;
            this.rows = rows;
            this.content = content;
            this.state = state;
        }

        FileRows rows() {
            return rows;
        }

        @Override
        public Pass again() {
            return open(reading);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Schema schema() {
            return rows.schema();
        }

        @Override
        public long estimatedRows() {
            return rows.estimatedRows();
        }

        @Override
        public boolean isRejects() {
            return rows.isRejects();
        }

        @Override
        public long titles() {
            return rows.titles();
        }

        @Override
        public long blankLines() {
            return rows.blankLines();
        }

        @Override
        public double progress() {
            return content.isArchive() ? content.progress() : rows.progress();
        }

        /** Its rows. A change to the file explains whatever is wrong with them, and so is reported first. */
        @Override
        public Chunks scan() {
            Chunks chunks = rows.scan();
            return lane -> {
                Chunks.Chunk chunk;
                try {
                    chunk = chunks.next(lane);
                } catch (KeyhitException e) {
                    requireNotRewritten();
                    throw e;
                }
                if (chunk == null) {
                    ended = true;
                    requireNotRewritten();
                    return null;
                }
                return () -> decode(chunk);
            };
        }

        private Batch decode(Chunks.Chunk chunk) {
            Batch batch;
            try {
                batch = chunk.decode();
            } catch (KeyhitException e) {
                requireNotRewritten();
                throw e;
            }
            // A format may read while it decodes, and so after another thread has seen the end.
            if (ended || batch.hasErrors()) {
                requireNotRewritten();
            }
            return batch;
        }

        /** A file that was removed, or replaced by a rename, is still read whole as it was. */
        private void requireNotRewritten() {
            if (path == null || state == null) {
                return;
            }
            try {
                BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
                if (Objects.equals(now.fileKey(), state.fileKey())
                        && (now.size() != state.size()
                                || !now.lastModifiedTime().equals(state.lastModifiedTime()))) {
                    throw changed();
                }
            } catch (NoSuchFileException e) {
                // It was removed.
            } catch (IOException e) {
                throw KeyhitException.machine("cannot read " + name, e);
            }
        }

        @Override
        public void close() {
            rows.close();
            content.close();
        }
    }

    /** Stops the run if the file is no longer the one that was first opened. */
    void requireUnchanged() {
        try {
            if (path != null && !FileStamp.of(path).equals(stamp)) {
                throw changed();
            }
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
    }

    KeyhitException changed() {
        return KeyhitException.machine(
                name + " changed while it was being read. Run the job again once it is complete.");
    }

    /** Takes the file as it is now for the one to read. */
    void accept() {
        try {
            stamp = FileStamp.settled(Objects.requireNonNull(path));
        } catch (IOException e) {
            throw KeyhitException.machine("cannot read " + name, e);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(pipe);
    }
}
