package io.keyhit.formats.parquet;

import com.github.luben.zstd.Zstd;
import io.keyhit.data.Words;
import io.keyhit.storage.NativeLibrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Unpacks pages. */
final class Codecs {
    private static final int BUFFER_BYTES = 64 << 10;

    private Codecs() {}

    static Bits unpack(CompressionCodec codec, Bits packed, int size) throws IOException {
        Damage.require(size >= 0);
        byte[] bytes = packed.bytes();
        int at = packed.position();
        int length = packed.remaining();
        byte[] out = Words.allocate(size);
        long unpacked = switch (codec) {
            case SNAPPY -> {
                NativeLibrary.SNAPPY.load();
                // This library would write past the end of the array.
                yield Snappy.uncompressedLength(bytes, at, length) == size
                        ? Snappy.uncompress(bytes, at, length, out, 0)
                        : -1;
            }
            case ZSTD -> {
                NativeLibrary.ZSTD.load();
                yield Zstd.decompressByteArray(out, 0, size, bytes, at, length);
            }
            case GZIP ->
                readAll(new GZIPInputStream(new ByteArrayInputStream(bytes, at, length), BUFFER_BYTES), out, size);
            case BROTLI -> readAll(new BrotliInputStream(new ByteArrayInputStream(bytes, at, length)), out, size);
            case LZ4_RAW -> lz4(packed, out, 0, size);
            case LZ4 -> framedOrBareLz4(packed, out, size);
            default -> -1;
        };
        Damage.require(unpacked == size);
        return new Bits(out, 0, size);
    }

    private static int readAll(InputStream stream, byte[] out, int size) throws IOException {
        try (stream) {
            return stream.readNBytes(out, 0, size + 1);
        }
    }

    private static int lz4(Bits block, byte[] out, int at, int size) {
        return LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(block.bytes(), block.position(), block.remaining(), out, at, size - at);
    }

    /** Writers disagree on this codec: Hadoop puts the blocks in frames, and fastparquet writes one bare block. */
    private static int framedOrBareLz4(Bits packed, byte[] out, int size) {
        Bits frames = new Bits(packed.bytes(), packed.position(), packed.position() + packed.remaining());
        try {
            Damage.require(framedLz4(frames, out, size) == size);
            return size;
        } catch (IOException | LZ4Exception notFramed) {
            return lz4(packed, out, 0, size);
        }
    }

    /** Hadoop's frames: the unpacked size of each, then its blocks, each after its packed size. */
    private static int framedLz4(Bits frames, byte[] out, int size) throws IOException {
        int at = 0;
        while (frames.remaining() > 0) {
            for (int end = at + Integer.reverseBytes(frames.int32()); at < end; ) {
                at += lz4(frames.part(Integer.reverseBytes(frames.int32())), out, at, size);
            }
        }
        return at;
    }
}
