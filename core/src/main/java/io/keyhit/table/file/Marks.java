package io.keyhit.table.file;

import io.keyhit.data.Words;
import io.keyhit.job.FileOptions;
import java.util.Arrays;

/**
 * The tokenizer's first pass: a bitmap of all delimiters, quotes and line breaks, made 64 bytes at a time without
 * a branch for each. Some other bytes are marked too, such as tabs, where that saves a test. It has the UTF-8 checked too.
 */
final class Marks {
    /** The bytes that one {@link #window} tells of. */
    static final int WINDOW = 56;

    private static final int BLOCK = Utf8Check.BLOCK;

    /** Multiplying by this gathers the high bits of a word's bytes into its top byte. */
    private static final long GATHER = 0x0002040810204081L;

    /** One of the delimiter and the quote, which is found by equality. */
    private final long equal;

    /**
     * The other is found with the line breaks: if it lies between the space and the question mark, an exclusive or with
     * this makes it the space, and leaves the control characters below.
     */
    private final long toSpace;

    /**
     * Adding this sets the high bit of each byte above the space. Where neither character suits, all bytes are marked.
     */
    private final long aboveSpace;

    private final Utf8Check utf8;

    private byte[] bitmap = {};
    private int count;

    Marks(Dialect dialect, boolean transcoded) {
        int quote = dialect.quote() == FileOptions.NONE ? dialect.delimiter() : dialect.quote();
        int lesser = Math.max(' ', Math.min(quote, dialect.delimiter()));
        int greater = Math.max(quote, dialect.delimiter());
        boolean hasControl = Math.min(quote, dialect.delimiter()) < ' ' || quote == dialect.delimiter();
        this.equal = greater * Words.ONES;
        this.toSpace = hasControl ? 0 : (lesser ^ ' ') * Words.ONES;
        this.aboveSpace = hasControl ? (0x80 - ' ') * Words.ONES : lesser <= '?' ? (0x7F - ' ') * Words.ONES : 0;
        this.utf8 = new Utf8Check(transcoded);
    }

    /** Marks a buffer, whose slack it overwrites. The last mark is {@code length} itself. */
    void find(byte[] bytes, int length) {
        Arrays.fill(bytes, length, length + RawChunk.SLACK, (byte) 0x7F);
        bitmap = Words.ensure(bitmap, length / Byte.SIZE);
        utf8.reset();
        int found = 1;
        for (int block = 0; block <= length; block += BLOCK) {
            long mask = markBlock(bytes, block);
            Words.put(bitmap, block >> 3, mask);
            found += Long.bitCount(mask);
        }
        count = found;
        bitmap[length >> 3] |= (byte) (1 << (length & 7));
    }

    /** The marks of the bytes from a position on, the first lowest. */
    long window(int from) {
        return (Words.get(bitmap, from >> 3) >>> (from & 7)) & ((1L << WINDOW) - 1);
    }

    /** The first mark at or after a position. */
    int next(int from) {
        for (int base = from; ; base += WINDOW) {
            long window = window(base);
            if (window != 0) {
                return base + Long.numberOfTrailingZeros(window);
            }
        }
    }

    private long markBlock(byte[] bytes, int block) {
        long a = Words.get(bytes, block);
        long b = Words.get(bytes, block + 8);
        long c = Words.get(bytes, block + 16);
        long d = Words.get(bytes, block + 24);
        long e = Words.get(bytes, block + 32);
        long f = Words.get(bytes, block + 40);
        long g = Words.get(bytes, block + 48);
        long h = Words.get(bytes, block + 56);
        if (((a | b | c | d | e | f | g | h) & Words.HIGH_BITS) != 0) {
            return markBeyondAscii(bytes, block);
        }
        return ~(ordinary(a)
                | (ordinary(b) << 8)
                | (ordinary(c) << 16)
                | (ordinary(d) << 24)
                | (ordinary(e) << 32)
                | (ordinary(f) << 40)
                | (ordinary(g) << 48)
                | (ordinary(h) << 56));
    }

    /** One bit for each byte not to mark in a word of ASCII. */
    private long ordinary(long word) {
        return gather(((word ^ equal) + Words.LOW_BITS) & ((word ^ toSpace) + aboveSpace));
    }

    private static long gather(long highBits) {
        return ((highBits & Words.HIGH_BITS) * GATHER) >>> 56;
    }

    private long markBeyondAscii(byte[] bytes, int block) {
        long mask = 0;
        long high = 0;
        for (int at = 0; at < BLOCK; at += Long.BYTES) {
            long word = Words.get(bytes, block + at);
            mask |= ordinary(word & Words.LOW_BITS) << at;
            high |= gather(word) << at;
        }
        utf8.check(bytes, block, high);
        return ~(mask | high);
    }

    /** At least the number of marks. */
    int count() {
        return count;
    }

    /** The position of the first byte that is not valid text, or {@link Integer#MAX_VALUE}. */
    int invalidAt() {
        return utf8.invalidAt();
    }
}
