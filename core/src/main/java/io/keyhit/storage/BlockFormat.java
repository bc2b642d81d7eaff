package io.keyhit.storage;

import io.keyhit.data.Words;
import java.util.zip.CRC32C;

/**
 * The frame of a file of checksummed blocks. Numbers are big-endian.
 *
 * <pre>
 * header   the magic (8 bytes), the version (4), a random id (8)
 * blocks   each its bytes, then a checksum (4)
 * trailer  one more block, which says where the others are
 * footer   the trailer's length (4), without its checksum
 * </pre>
 *
 * A checksum is the CRC-32C of the file's id (8), the block's position (8) and its bytes. So a block that is sound but in
 * the wrong place, or from another file, fails it too.
 *
 * @param magic eight ASCII characters
 */
public record BlockFormat(String magic, int version) {
    public static final int CHECKSUM_BYTES = Integer.BYTES;

    static final int HEADER_BYTES = 20;

    static int checksum(long id, long position, byte[] bytes, int from, int length) {
        CRC32C checksum = new CRC32C();
        byte[] place = new byte[2 * Long.BYTES];
        Words.put(place, 0, Long.reverseBytes(id));
        Words.put(place, Long.BYTES, Long.reverseBytes(position));
        checksum.update(place, 0, place.length);
        checksum.update(bytes, from, length);
        return (int) checksum.getValue();
    }
}
