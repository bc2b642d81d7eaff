package io.keyhit.table.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Packs and unpacks the files of one extension. A service, which is looked for only when a file needs it. */
public interface Compression {
    /** As in {@code .gz}. */
    String extension();

    /** The stream fails if the archive is cut short or damaged, or has anything else after it. */
    InputStream unpack(InputStream packed) throws IOException;

    OutputStream pack(OutputStream packed) throws IOException;
}
