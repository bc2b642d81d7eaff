package io.keyhit.storage;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipe that can be read again from its start. What is read before it is known whether that is wanted, which is a table's
 * first rows, is kept in memory; the rest goes to a temporary file or nowhere.
 */
public final class RecordedPipe implements Closeable {
    private final InputStream pipe;
    /** In pieces, since one array that grows would take three times a row of the greatest length. */
    private @Nullable List<byte[]> start = new ArrayList<>();

    private @Nullable TemporaryFile copy;

    public RecordedPipe(InputStream pipe) {
        this.pipe = pipe;
    }

    /** Copies all of it to a file as it is read. */
    public void keep(Scratch scratch) {
        if (copy == null) {
            copy = scratch.newFile();
            for (byte[] piece : requireNonNull(start, "the pipe has been read")) {
                copy.append(piece, 0, piece.length);
            }
        }
        start = null;
    }

    /** Says that it will not be read again, unless it is kept already. */
    public void forget() {
        start = null;
    }

    public boolean isKept() {
        return copy != null;
    }

    /** A stream from its start. Only the newest may be read. */
    public InputStream open() {
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                int count = copy != null && position < copy.size()
                        ? replay(copy, position, into, at, length)
                        : readOn(into, at, length);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private static int replay(TemporaryFile from, long position, byte[] into, int at, int length) {
        byte[] bytes = new byte[(int) Math.min(length, from.size() - position)];
        from.read(position, bytes, bytes.length);
        System.arraycopy(bytes, 0, into, at, bytes.length);
        return bytes.length;
    }

    private int readOn(byte[] into, int at, int length) throws IOException {
        int count = pipe.read(into, at, length);
        if (count > 0 && copy != null) {
            copy.append(into, at, count);
        } else if (count > 0 && start != null) {
            start.add(Arrays.copyOfRange(into, at, at + count));
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        pipe.close();
    }
}
