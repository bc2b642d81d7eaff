package io.keyhit.table.file;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The content of an archive. It tells the archive's faults, which are the data's, from those of the disk. */
final class Unpacked extends InputStream {
    private final String name;
    private final String extension;
    private final long memory;
    private final InputStream packed;
    private @Nullable InputStream content;
    private volatile long packedBytes;

    Unpacked(String name, InputStream raw, String extension, long memory) {
        this.memory = memory;
        this.name = name;
        this.extension = extension;
        this.packed = new Packed(raw);
    }

    private final class Packed extends FilterInputStream {
        Packed(InputStream raw) {
            super(raw);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // One thread reads at a time; others only watch the progress.
        public int read(byte[] into, int at, int length) {
            try {
                int count = in.read(into, at, length);
                packedBytes += Math.max(0, count);
                return count;
            } catch (IOException e) {
                throw KeyhitException.machine("cannot read " + name, e);
            }
        }

        /** Asking a named pipe would fail. */
        @Override
        public int available() {
            return 0;
        }
    }

    long packedBytes() {
        return packedBytes;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) {
        try {
            if (content == null) {
                content = Services.compression(extension, name).unpack(packed, memory);
            }
            return content.read(into, at, length);
        } catch (Compression.WindowTooLarge e) {
            throw KeyhitException.machine(name + " was packed with a window"
                    + (e.bytes() > 0 ? " of " + Wording.bytes(e.bytes()) : "")
                    + " that does not fit in memory: the run may use " + Wording.bytes(memory)
                    + ". Give it more with --memory, or unpack the file first.");
        } catch (IOException e) {
            String finding = packedBytes == 0
                    ? "it is empty"
                    : e instanceof EOFException ? "it ends early" : KeyhitException.reason(e);
            throw KeyhitException.data(name + " is not a whole " + extension + " archive (" + finding
                    + "). Get the file again or, if it is not compressed, rename it.");
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(content, packed);
    }
}
