package io.keyhit.table.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Packs and unpacks the files of one extension. A service, which is looked for only when a file needs it. */
public interface Compression {
    /** Unpacking an archive would hold more of its content in memory than the run may use. */
    final class WindowTooLarge extends IOException {
        private final long bytes;

        /** The size of the window is 0 if it is not known. */
        public WindowTooLarge(long bytes) {
            this.bytes = bytes;
        }

        long bytes() {
            return bytes;
        }
    }

    /** As in {@code .gz}. */
    String extension();

    /**
     * The stream fails if the archive is cut short or damaged, or has anything but its format's padding after it.
     *
     * @param memory the run's budget in bytes, past which the stream fails with {@link WindowTooLarge}
     */
    InputStream unpack(InputStream packed, long memory) throws IOException;

    OutputStream pack(OutputStream packed) throws IOException;
}
