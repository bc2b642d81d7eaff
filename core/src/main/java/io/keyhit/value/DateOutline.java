package io.keyhit.value;

import io.keyhit.data.Slice;
import io.keyhit.value.CommonTimeReader.Order;

/**
 * How a date is spelled, packed in a {@code long}: a hash of its signs and of the length of each run of digits, and three traits
 * that only some values show. Those are leading zeros, the order of day and month, and whether a month's name is cut short.
 */
final class DateOutline {
    /** That of no date, which agrees with any other. */
    static final long NONE = 0;

    /** That of dates in several spellings. */
    static final long MIXED = -1;

    /** That of every date whose year has two digits. */
    static final long SHORT_YEAR = 1L << 62;

    static final long PADDED = 1;

    private static final long UNPADDED = 2;
    private static final long DAY_FIRST = 4;
    private static final long MONTH_FIRST = 8;
    private static final long SHORT_NAME = 16;
    private static final long LONG_NAME = 32;

    /** The lower of each trait's two bits. */
    private static final long TRAITS = PADDED | DAY_FIRST | SHORT_NAME;

    private static final int NAME_LENGTH_SHIFT = 8;
    private static final long NAME_LENGTH = 0xFFL << NAME_LENGTH_SHIFT;
    private static final int SIGNS_SHIFT = 16;

    private DateOutline() {}

    /** That of a trimmed slice which is a date, and which shows this order. */
    static long of(byte[] bytes, long slice, Order shown) {
        long traits = shown == Order.DAY_FIRST ? DAY_FIRST : shown == Order.MONTH_FIRST ? MONTH_FIRST : 0;
        long signs = 1;
        boolean pastDay = false;
        int end = Slice.end(slice);
        for (int at = Slice.start(slice); at < end; ) {
            int start = at;
            int part;
            if (isDigit(bytes[at])) {
                while (at < end && isDigit(bytes[at])) {
                    at++;
                }
                part = 0x100 + Math.max(2, at - start);
                boolean minuteOrSecond = start > Slice.start(slice) && bytes[start - 1] == ':';
                if (!minuteOrSecond) {
                    traits |= at - start == 1 ? UNPADDED : at - start == 2 && bytes[start] == '0' ? PADDED : 0;
                }
            } else if (isLetter(bytes[at])) {
                while (at < end && isLetter(bytes[at])) {
                    at++;
                }
                boolean isMonth = !pastDay && at - start >= 3;
                part = 0x200 + (bytes[start] & 0x20) + 2 * (bytes[at - 1] & 0x20) + (isMonth ? 0 : at - start);
                traits |= isMonth ? monthName(bytes, start, at) : 0;
            } else {
                part = bytes[at++];
                pastDay |= part == ':';
            }
            signs = (signs + part) * 0x9E3779B97F4A7C15L;
            signs ^= signs >>> 29;
        }
        return ((signs | 1) << SIGNS_SHIFT) | traits;
    }

    /** May is both a whole name and a short one. */
    private static long monthName(byte[] bytes, int start, int end) {
        long kind = end - start > 3 ? LONG_NAME : (bytes[end - 1] | 0x20) == 'y' ? 0 : SHORT_NAME;
        return kind | ((long) (end - start) << NAME_LENGTH_SHIFT);
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isLetter(byte character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    /** The spelling that has both, or {@link #MIXED}. */
    static long merge(long one, long other) {
        if (one != NONE && other != NONE && (one ^ other) >>> SIGNS_SHIFT != 0) {
            return MIXED;
        }
        long both = (one | other) & ~NAME_LENGTH;
        return (both & (both >>> 1) & TRAITS) != 0 ? MIXED : both;
    }

    /** A date's outline without its traits, but with the length of its month's name. */
    static long form(long outline) {
        return outline >>> NAME_LENGTH_SHIFT;
    }

    static boolean isUnpadded(long outline) {
        return (outline & UNPADDED) != 0;
    }

    static Order order(long outline) {
        long shown = outline & (DAY_FIRST | MONTH_FIRST);
        return shown == DAY_FIRST ? Order.DAY_FIRST : shown == MONTH_FIRST ? Order.MONTH_FIRST : Order.UNKNOWN;
    }
}
