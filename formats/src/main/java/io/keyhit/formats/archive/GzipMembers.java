package io.keyhit.formats.archive;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * The content of all members of a gzip file. Only zeros may follow the last, as tapes and block devices pad a file. The
 * JDK's reader would pass over a later member that is damaged and lose its rows, and the library's refuses the zeros.
 */
final class GzipMembers extends InputStream {
    private final BufferedInputStream packed;
    private InputStream member;

    GzipMembers(BufferedInputStream packed) throws IOException {
        this.packed = packed;
        this.member = openMember();
    }

    /** Since the stream supports marks, the library leaves it just after the member's end. */
    private InputStream openMember() throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(CloseShieldInputStream.wrap(packed))
                .get();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        int count = member.read(into, at, length);
        while (count < 0 && hasAnotherMember()) {
            member.close();
            member = openMember();
            count = member.read(into, at, length);
        }
        return count;
    }

    private boolean hasAnotherMember() throws IOException {
        packed.mark(1);
        int next = packed.read();
        if (next > 0) {
            packed.reset();
            return true;
        }
        while (next == 0) {
            next = packed.read();
        }
        if (next > 0) {
            throw new IOException("other bytes follow the zeros at its end");
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        try (packed) {
            member.close();
        }
    }
}
