package io.keyhit.value;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Slice;
import io.keyhit.data.TimeVector;
import java.time.Year;

/** Reads dates and timestamps one after the other, holding the last. Not thread-safe. */
public abstract class TimeReader {
    static final long NO_TIME = Long.MIN_VALUE;

    private static final String[] MONTHS = {
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December"
    };
    private static final int[] MONTH_LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    /** The days from the first of March to each month's start. With the year starting then, a leap day is its last. */
    private static final int[] DAYS_FROM_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};

    private static final int DAYS_FROM_MARCH_0_TO_1970 = 719_468;

    byte[] bytes = {};
    int at;
    int end;

    long seconds;
    int nanos;
    boolean hasOffset;

    TimeReader() {}

    /** Reads a trimmed slice that is not NULL, and says whether it is a date or timestamp. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    public final boolean read(byte[] text, long slice) {
        if (bytes != text) {
            bytes = text;
        }
        at = Slice.start(slice);
        end = Slice.end(slice);
        nanos = 0;
        hasOffset = false;
        if ((text[end - 1] | 0x20) == 'y' && readInfinity()) {
            return true;
        }
        return readFinite() && at == end;
    }

    abstract boolean readFinite();

    /** The rest of a sentence that starts with the value which {@link #read} has just refused. */
    public abstract String problem();

    /** Seconds since 1970: in UTC if the value {@linkplain #hasOffset has an offset}, else on its own clock. */
    public final long seconds() {
        return seconds;
    }

    public final int nanos() {
        return nanos;
    }

    public final boolean hasOffset() {
        return hasOffset;
    }

    public final boolean isInfinite() {
        return seconds == TimeVector.INFINITY || seconds == TimeVector.MINUS_INFINITY;
    }

    static String monthName(int month) {
        return MONTHS[month - 1];
    }

    private boolean readInfinity() {
        int start = at;
        seconds = skip('-') ? TimeVector.MINUS_INFINITY : TimeVector.INFINITY;
        if (skipWord("infinity") && at == end) {
            return true;
        }
        at = start;
        return false;
    }

    /** Sets the value to a day's midnight, and says whether there is such a day. */
    final boolean setDay(int year, int month, int day) {
        seconds = midnight(year, month, day);
        return seconds != NO_TIME;
    }

    /** A day's start in seconds since 1970, or {@link #NO_TIME}. */
    static long midnight(int year, int month, int day) {
        if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1) {
            return NO_TIME;
        }
        int years = year + ((month - 3) >> 31);
        int centuries = years / 100;
        int days = years * 365 + (years >> 2) - centuries + (centuries >> 2) + DAYS_FROM_MARCH[month] + day - 1;
        boolean exists = day <= MONTH_LENGTHS[month] || (month == 2 && day == 29 && Year.isLeap(year));
        return exists ? (long) (days - DAYS_FROM_MARCH_0_TO_1970) * TimeVector.SECONDS_A_DAY : NO_TIME;
    }

    /** Adds a time of day, and says whether there is such a time. */
    final boolean addTime(int hour, int minute, int second) {
        int added = secondOfDay(hour, minute, second);
        seconds += added;
        return added >= 0;
    }

    /** The seconds since midnight, or -1. */
    static int secondOfDay(int hour, int minute, int second) {
        return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60
                ? hour * 3600 + minute * 60 + second
                : -1;
    }

    /** The hour of the day for an hour before or after noon, or -1. */
    static int hourOfDay(int hour, boolean afternoon) {
        return hour < 1 || hour > 12 ? -1 : hour % 12 + (afternoon ? 12 : 0);
    }

    /** Reads up to {@code most} digits as a number, or returns -1 if there is none. */
    final int digits(int most) {
        int start = at;
        int limit = Math.min(end, start + most);
        int next = start;
        int value = 0;
        for (; next < limit && bytes[next] >= '0' && bytes[next] <= '9'; next++) {
            value = value * 10 + bytes[next] - '0';
        }
        at = next;
        return next == start ? -1 : value;
    }

    /** Reads up to {@code most} digits as the fraction of a second, and says whether there was one. */
    final boolean readFraction(int most) {
        int start = at;
        int fraction = digits(most);
        nanos = (int) (fraction * NumberVector.powerOfTen(9 - (at - start)));
        return fraction >= 0;
    }

    /** Reads a month's English name or its abbreviation, or returns -1. */
    final int monthByName() {
        for (int month = 1; month <= MONTHS.length; month++) {
            String name = MONTHS[month - 1];
            if (skipWord(name, name.length()) || (month == 9 && skipWord(name, 4)) || skipWord(name, 3)) {
                return month;
            }
        }
        return -1;
    }

    final boolean skip(char character) {
        if (at < end && bytes[at] == character) {
            at++;
            return true;
        }
        return false;
    }

    final boolean skipWord(String word) {
        return skipWord(word, word.length());
    }

    /** Skips the first {@code length} letters of a word, in either case. */
    final boolean skipWord(String word, int length) {
        if (end - at < length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if ((bytes[at + i] | 0x20) != (word.charAt(i) | 0x20)) {
                return false;
            }
        }
        at += length;
        return true;
    }

    final boolean atDigit() {
        return at < end && bytes[at] >= '0' && bytes[at] <= '9';
    }

    final boolean atLetter() {
        return at < end && (bytes[at] | 0x20) >= 'a' && (bytes[at] | 0x20) <= 'z';
    }
}
