package io.keyhit.formats.archive;

import io.keyhit.table.file.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** Files that end in {@code .gz}. */
public final class Gzip implements Compression {
    private static final int BUFFER_BYTES = 64 << 10;

    public Gzip() {}

    @Override
    public String extension() {
        return ".gz";
    }

    @Override
    public InputStream unpack(InputStream packed, long memory) throws IOException {
        return new GzipMembers(new BufferedInputStream(packed, BUFFER_BYTES));
    }

    @Override
    public OutputStream pack(OutputStream packed) throws IOException {
        return new GZIPOutputStream(packed, BUFFER_BYTES);
    }
}
