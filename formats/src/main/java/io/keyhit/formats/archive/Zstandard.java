package io.keyhit.formats.archive;

import com.github.luben.zstd.ZstdOutputStream;
import io.keyhit.storage.NativeLibrary;
import io.keyhit.table.file.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Files that end in {@code .zst}. */
public final class Zstandard implements Compression {
    public Zstandard() {}

    @Override
    public String extension() {
        return ".zst";
    }

    @Override
    public InputStream unpack(InputStream packed, long memory) throws IOException {
        NativeLibrary.ZSTD.load();
        return ZstdFrames.open(packed, memory);
    }

    @Override
    public OutputStream pack(OutputStream packed) throws IOException {
        NativeLibrary.ZSTD.load();
        return new ZstdOutputStream(packed).setChecksum(true);
    }
}
