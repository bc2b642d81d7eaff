package io.keyhit.formats.archive;

import io.keyhit.table.file.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Files that end in {@code .gz}. */
public final class Gzip implements Compression {
    private static final int BUFFER_BYTES = 64 << 10;

    public Gzip() {}

    @Override
    public String extension() {
        return ".gz";
    }

    /** The JDK's own reader would pass over a later member that is damaged, and lose its rows. */
    @Override
    public InputStream unpack(InputStream packed) throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(new BufferedInputStream(packed, BUFFER_BYTES))
                .setDecompressConcatenated(true)
                .get();
    }

    @Override
    public OutputStream pack(OutputStream packed) throws IOException {
        return new GZIPOutputStream(packed, BUFFER_BYTES);
    }
}
