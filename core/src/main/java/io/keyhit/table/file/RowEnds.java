package io.keyhit.table.file;

import io.keyhit.data.Words;
import io.keyhit.job.FileOptions;

/**
 * Finds where the last whole row of a buffer ends, without tokenizing it and without guessing.
 *
 * <p>Only runs of an odd number of quotes matter. One at the start of a field <em>toggles</em> between inside and
 * outside quotes. One anywhere else leaves the reader outside, whether it closed a field or was plain text, and so
 * <em>resets</em> the state. Walking back from the end to a reset, or to the start of the buffer, therefore gives the
 * state exactly. In a file with quotes that is a short walk, and in one without it is a quick one.
 */
final class RowEnds {
    private RowEnds() {}

    /** The position after the last line break outside quotes, or 0. The buffer starts at the start of a row. */
    static int last(byte[] bytes, int length, Dialect dialect) {
        // A final CR may be half of a CRLF.
        int limit = bytes[length - 1] == '\r' ? length - 1 : length;
        while (true) {
            while (limit > 0 && !Dialect.isLineBreak(bytes[limit - 1])) {
                limit--;
            }
            if (limit == 0 || !isInsideQuotes(bytes, limit, dialect)) {
                return limit;
            }
            for (boolean inside = true; limit > 0; ) {
                if (bytes[limit - 1] != dialect.quote()) {
                    if (!inside && Dialect.isLineBreak(bytes[limit - 1])) {
                        return limit;
                    }
                    limit--;
                    continue;
                }
                int runEnd = limit;
                limit = runStart(bytes, runEnd, dialect);
                if ((runEnd - limit) % 2 == 1) {
                    if (!startsField(bytes, limit, dialect)) {
                        break;
                    }
                    inside = !inside;
                }
            }
        }
    }

    private static boolean isInsideQuotes(byte[] bytes, int position, Dialect dialect) {
        boolean inside = false;
        for (int runEnd = afterLastQuote(bytes, position, dialect); runEnd > 0; ) {
            int start = runStart(bytes, runEnd, dialect);
            if ((runEnd - start) % 2 == 1) {
                if (!startsField(bytes, start, dialect)) {
                    break;
                }
                inside = !inside;
            }
            runEnd = afterLastQuote(bytes, start, dialect);
        }
        return inside;
    }

    /** The position after the last quote before {@code limit}, or 0. */
    private static int afterLastQuote(byte[] bytes, int limit, Dialect dialect) {
        if (dialect.quote() == FileOptions.NONE) {
            return 0;
        }
        long quotes = dialect.quote() * Words.ONES;
        int at = limit;
        while (at >= 64 && (matches(bytes, at - 64, quotes) | matches(bytes, at - 32, quotes)) == 0) {
            at -= 64;
        }
        while (at > 0 && bytes[at - 1] != dialect.quote()) {
            at--;
        }
        return at;
    }

    /** Not zero if any of 32 bytes is the pattern's. */
    private static long matches(byte[] bytes, int at, long pattern) {
        long a = Words.get(bytes, at) ^ pattern;
        long b = Words.get(bytes, at + 8) ^ pattern;
        long c = Words.get(bytes, at + 16) ^ pattern;
        long d = Words.get(bytes, at + 24) ^ pattern;
        return (((a - Words.ONES) & ~a) | ((b - Words.ONES) & ~b) | ((c - Words.ONES) & ~c) | ((d - Words.ONES) & ~d))
                & Words.HIGH_BITS;
    }

    private static int runStart(byte[] bytes, int runEnd, Dialect dialect) {
        int start = runEnd;
        while (start > 0 && bytes[start - 1] == dialect.quote()) {
            start--;
        }
        return start;
    }

    private static boolean startsField(byte[] bytes, int at, Dialect dialect) {
        return at == 0
                || Dialect.isLineBreak(bytes[at - 1])
                || bytes[at - 1] == dialect.delimiter()
                || (dialect.spaced() && at >= 2 && bytes[at - 1] == ' ' && bytes[at - 2] == dialect.delimiter());
    }
}
