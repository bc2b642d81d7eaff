package io.keyhit.table.file;

import io.keyhit.data.Words;

/** Finds the first byte of a buffer that is not well-formed UTF-8. It is shown each block that is not all ASCII, in order. */
final class Utf8Check {
    static final int BLOCK = 64;

    /** With no more bytes above ASCII in a block, it is quicker to visit each character. */
    private static final int FEW = 8;

    private final boolean transcoded;
    private int checkedTo;
    private int invalidAt;

    /** Text that is {@code transcoded} has {@link Input#UNDECODABLE} where its own bytes were wrong. */
    Utf8Check(boolean transcoded) {
        this.transcoded = transcoded;
    }

    void reset() {
        checkedTo = 0;
        invalidAt = Integer.MAX_VALUE;
    }

    /** The position of the first byte that is not valid text, or {@link Integer#MAX_VALUE}. */
    int invalidAt() {
        return invalidAt;
    }

    /** {@code highBytes} has a bit for each byte of the block that is above ASCII. A word may be read past the block. */
    void check(byte[] bytes, int block, long highBytes) {
        if (Long.bitCount(highBytes) > FEW && !transcoded && passesByWords(bytes, block)) {
            return;
        }
        for (long rest = highBytes; rest != 0; rest &= rest - 1) {
            int at = block + Long.numberOfTrailingZeros(rest);
            if (at >= checkedTo) {
                checkedTo = at + sequenceLength(bytes, at);
                invalidAt = checkedTo == at ? Math.min(invalidAt, at) : invalidAt;
            }
        }
    }

    /**
     * Whether the block has only sound characters of up to three bytes. Each test leaves its answer for a byte in that
     * byte's high bit.
     */
    private boolean passesByWords(byte[] bytes, int block) {
        long carried = Words.firstBytes(Math.max(0, checkedTo - block)) & Words.HIGH_BITS;
        long faults = 0;
        long word = Words.get(bytes, block);
        for (int at = block + Long.BYTES; at <= block + BLOCK; at += Long.BYTES) {
            long following = Words.get(bytes, at);
            long leads = word & (word << 1) & Words.HIGH_BITS;
            long longLeads = leads & (word << 2);
            faults |= continuations(word) ^ (carried | (leads << 8) | (longLeads << 16));
            // Of leads, C0 and C1 are overlong, and those from F0 on are left to the slower way.
            faults |= leads & ~longLeads & ~((word & 0x1E * Words.ONES) + Words.LOW_BITS);
            faults |= longLeads & (word << 3);
            // E0 is overlong before a byte below A0, and ED is a surrogate before any other.
            long upperHalf = (((word >>> 8) | (following << 56)) >>> 5) & Words.ONES;
            faults |= longLeads & ~(((word & 0x0F * Words.ONES) ^ (upperHalf * 0x0D)) + Words.LOW_BITS);
            carried = (leads >>> 56) | (longLeads >>> 48);
            word = following;
        }
        if ((faults | (carried & ~continuations(word))) != 0) {
            return false;
        }
        checkedTo = block + BLOCK + Long.bitCount(carried);
        return true;
    }

    private static long continuations(long word) {
        return word & ~(word << 1) & Words.HIGH_BITS;
    }

    /** The length of the character that starts with a byte above ASCII, or 0 if it is not well formed. */
    private int sequenceLength(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0xC2 || lead > 0xF4 || !continues(bytes[at + 1])) {
            return 0;
        }
        if (lead < 0xE0) {
            return 2;
        }
        int point = ((lead & 0x0F) << 12) | ((bytes[at + 1] & 0x3F) << 6) | (bytes[at + 2] & 0x3F);
        if (!continues(bytes[at + 2])) {
            return 0;
        }
        if (lead < 0xF0) {
            return point < 0x800 || Character.isSurrogate((char) point) || (transcoded && point == Input.UNDECODABLE)
                    ? 0
                    : 3;
        }
        return continues(bytes[at + 3]) && point >= 0x400 && point < 0x4400 ? 4 : 0;
    }

    private static boolean continues(byte character) {
        return (character & 0xC0) == 0x80;
    }
}
