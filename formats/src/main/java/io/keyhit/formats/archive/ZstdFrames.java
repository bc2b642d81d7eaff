package io.keyhit.formats.archive;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import io.keyhit.data.Words;
import io.keyhit.table.file.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;

/**
 * The content of a zstd file, whose window must fit in memory. The decoder reserves the whole window but touches only as
 * much as it has unpacked, so a short file is read whatever window its first frame asks for.
 */
final class ZstdFrames extends InputStream {
    /** The window that every zstd decoder takes, and that {@code zstd --long} uses. */
    private static final long USUAL_WINDOW = 1L << 27;

    private static final int LONGEST_HEADER = 18;
    private static final int SINGLE_SEGMENT = 0x20;

    private final InputStream content;
    private final long firstWindow;
    private final long allowed;
    private long unpacked;

    private ZstdFrames(InputStream content, long firstWindow, long allowed) {
        this.content = content;
        this.firstWindow = firstWindow;
        this.allowed = allowed;
    }

    static InputStream open(InputStream packed, long memory) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(packed, LONGEST_HEADER);
        byte[] header = stream.readNBytes(LONGEST_HEADER);
        stream.unread(header);
        long window = window(Arrays.copyOf(header, LONGEST_HEADER));
        long allowed = Math.max(USUAL_WINDOW, memory);
        int log = Math.max(floorLog(allowed), window <= 1 ? 0 : floorLog(window - 1) + 1);
        return new ZstdFrames(
                new ZstdInputStream(stream).setLongMax(Math.min(log, Zstd.windowLogMax())), window, allowed);
    }

    private static int floorLog(long value) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(value);
    }

    /** The window of the frame with this header, as RFC 8878 defines it in section 3.1.1.1; 0 if it is no such frame. */
    private static long window(byte[] header) {
        if (Words.getInt(header, 0) != Zstd.magicNumber()) {
            return 0;
        }
        if ((header[4] & SINGLE_SEGMENT) != 0) {
            return Zstd.getFrameContentSize(header);
        }
        long base = 1L << (10 + ((header[5] & 0xFF) >>> 3));
        return base + base / 8 * (header[5] & 7);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        int count;
        try {
            count = content.read(into, at, length);
        } catch (ZstdIOException e) {
            long code = Math.abs(e.getErrorCode());
            if (code == Zstd.errFrameParameterWindowTooLarge() || code == Zstd.errMemoryAllocation()) {
                throw new Compression.WindowTooLarge(0);
            }
            throw e;
        }
        unpacked += Math.max(0, count);
        if (Math.min(unpacked, firstWindow) > allowed) {
            throw new Compression.WindowTooLarge(firstWindow);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
