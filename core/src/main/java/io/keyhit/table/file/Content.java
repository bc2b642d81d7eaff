package io.keyhit.table.file;

import io.keyhit.data.Limits;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.Format;
import io.keyhit.storage.Scratch;
import io.keyhit.storage.TemporaryFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The bytes of one open file or pipe, unpacked if it is an archive. They are read as a stream or at will, not both. */
public final class Content implements Closeable {
    /** About how much longer text is than its archive. */
    private static final int USUAL_RATIO = 4;

    // What is read at will is compressed in itself, so its archive is never this much smaller unless it is made to be.
    static final int GREATEST_RATIO = 500;
    private static final int COPIED_AT_ONCE = 1 << 20;

    private final String name;
    private final @Nullable Path path;
    private final long size;
    private final @Nullable Unpacked archive;
    private InputStream stream;
    private @Nullable FileChannel channel;

    /** Takes over a stream: that of a regular file of some size, or else of no path and the size -1. */
    Content(String name, InputStream raw, @Nullable Path path, long size, long memory) {
        String extension = Format.archiveOf(name);
        this.name = name;
        this.path = path;
        this.size = size;
        this.archive = extension == null ? null : new Unpacked(name, raw, extension, memory);
        this.stream = archive == null ? raw : archive;
    }

    /** What messages call it. */
    public String name() {
        return name;
    }

    public InputStream stream() {
        return stream;
    }

    /** The number of bytes, which for an archive is a guess; -1 for a pipe. */
    public long size() {
        return archive == null || size < 0 ? size : size * USUAL_RATIO;
    }

    boolean isArchive() {
        return archive != null;
    }

    /** The share of an archive of known size that has been unpacked; otherwise -1. */
    double progress() {
        return archive == null || size <= 0 ? -1 : Math.min(1, (double) archive.packedBytes() / size);
    }

    /** The first bytes, or fewer if that is all. They are still to be read. */
    public byte[] peek(int length) throws IOException {
        byte[] start = stream.readNBytes(length);
        stream = new SequenceInputStream(new ByteArrayInputStream(start), stream);
        return start;
    }

    /** The bytes, to be read at will. Those of a pipe or an archive are copied to a temporary file first. */
    public FileChannel channel(Scratch scratch) throws IOException {
        if (archive == null && path != null) {
            channel = FileChannel.open(path);
            return channel;
        }
        TemporaryFile copy = scratch.newFile();
        channel = copy.channel();
        byte[] buffer = new byte[COPIED_AT_ONCE];
        for (int count = stream.readNBytes(buffer, 0, buffer.length);
                count > 0;
                count = stream.readNBytes(buffer, 0, buffer.length)) {
            copy.append(buffer, 0, count);
            if (archive != null && isPastRatio(copy.size(), archive.packedBytes())) {
                throw KeyhitException.data(name + " unpacks to more than " + GREATEST_RATIO
                        + " times its size, which is the limit for its format. If it is sound, unpack it first.");
            }
        }
        return channel;
    }

    /** Whether so much of a workbook or a Parquet file is more than so much of its archive may unpack to. */
    static boolean isPastRatio(long bytes, long packedBytes) {
        return bytes > Limits.ROW_BYTES + GREATEST_RATIO * packedBytes;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(stream, channel);
    }
}
