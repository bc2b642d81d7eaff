package io.keyhit.value;

import io.keyhit.data.Words;

/** Reads the commonest spellings by far, {@code 2024-03-04} and {@code 2024-03-04 05:06:07}, a word at a time. */
final class IsoTimes {
    static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;

    // The shapes "0000-00-", "00-00-00" and "00:00:00", first byte lowest, and which of their bytes are digits.
    private static final long YEAR_AND_MONTH = 0x2D30302D30303030L;
    private static final long YEAR_AND_MONTH_DIGITS = 0x00FFFF00FFFFFFFFL;
    private static final long DASHED_PAIRS = 0x30302D30302D3030L;
    private static final long CLOCK = 0x30303A30303A3030L;
    private static final long PAIRS_DIGITS = 0xFFFF00FFFF00FFFFL;

    private IsoTimes() {}

    /** The seconds since 1970, or {@link TimeReader#NO_TIME} for any other text. */
    static long seconds(byte[] bytes, int start, int length) {
        if (length != DATE_LENGTH && length != TIMESTAMP_LENGTH) {
            return TimeReader.NO_TIME;
        }
        long head = Words.get(bytes, start) ^ YEAR_AND_MONTH;
        long tail = Words.get(bytes, start + 2) ^ DASHED_PAIRS;
        if ((misfits(head, YEAR_AND_MONTH_DIGITS) | misfits(tail, PAIRS_DIGITS)) != 0) {
            return TimeReader.NO_TIME;
        }
        long midnight = TimeReader.midnight(pair(head, 0) * 100 + pair(head, 2), pair(head, 5), pair(tail, 6));
        int second = length == DATE_LENGTH ? 0 : secondOfDay(bytes, start + DATE_LENGTH);
        return second < 0 || midnight == TimeReader.NO_TIME ? TimeReader.NO_TIME : midnight + second;
    }

    private static int secondOfDay(byte[] bytes, int separator) {
        long clock = Words.get(bytes, separator + 1) ^ CLOCK;
        return misfits(clock, PAIRS_DIGITS) == 0 && (bytes[separator] == ' ' || bytes[separator] == 'T')
                ? TimeReader.secondOfDay(pair(clock, 0), pair(clock, 3), pair(clock, 6))
                : -1;
    }

    /** Zero if a word that has had its shape taken out has digits in these bytes and nothing in the others. */
    private static long misfits(long digits, long digitBytes) {
        return (digits & ~digitBytes) | Words.aboveNine(digits);
    }

    /** The two-digit number that starts at a byte. */
    private static int pair(long digits, int index) {
        return (int) ((digits * 10 + (digits >>> 8)) >>> (8 * index)) & 0xFF;
    }
}
