package io.keyhit.value;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads the spellings that need no format: year first, with a month's name, or day and month first in a known order.
 */
public final class CommonTimeReader extends TimeReader {
    /** What comes first in a date such as 03/04/2024. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        /** Only values that can be read in one way are accepted. */
        UNKNOWN
    }

    private static final int LONGEST_OFFSET_HOURS = 18;

    private final Order order;
    private Order shown = Order.UNKNOWN;
    private boolean ambiguous;
    private boolean hasTime;
    private int valueStart;

    public CommonTimeReader(Order order) {
        this.order = order;
    }

    /** The order that the last value can only have. */
    Order shown() {
        return shown;
    }

    /** Whether the last value was refused because it is a date in both orders. */
    boolean isAmbiguous() {
        return ambiguous;
    }

    /** Reads a trimmed slice that is not NULL, and says whether it is a date in some order of day and month, but no infinity. */
    boolean readsFiniteDate(byte[] text, long slice) {
        return read(text, slice) ? !isInfinite() : ambiguous;
    }

    boolean hasTime() {
        return hasTime && !isInfinite();
    }

    @Override
    public String problem() {
        if (ambiguous) {
            return "may have the day or the month first. Name its format, such as DD/MM/YYYY or MM/DD/YYYY.";
        }
        if (new String(bytes, valueStart, end - valueStart, UTF_8)
                .matches("[0-9]{4}(-[0-9]{2}){2}([ T][0-9]{2}(:[0-9]{2}){2})?")) {
            return "is not a date: there is no such day or time of day.";
        }
        return "is not a date, or needs its format named, as in DD-MON-RR.";
    }

    @Override
    boolean readFinite() {
        ambiguous = false;
        shown = Order.UNKNOWN;
        valueStart = at;
        seconds = IsoTimes.seconds(bytes, at, end - at);
        if (seconds == NO_TIME) {
            return readAnySpelling();
        }
        hasTime = end - at > IsoTimes.DATE_LENGTH;
        at = end;
        return true;
    }

    private boolean readAnySpelling() {
        if (!readDay()) {
            ambiguous = false;
            return false;
        }
        hasTime = at < end;
        if (hasTime && !(readTime() && at == end)) {
            ambiguous = false;
            return false;
        }
        return !ambiguous;
    }

    private boolean readDay() {

        int start = at;
        int first = digits(8);
        return switch (at - start) {
            case 4 -> readAfterYear(first);
            case 8 -> setDay(first / 10_000, first / 100 % 100, first % 100);
            case 1, 2 -> readAfterDayOrMonth(first);
            case 0 -> readFromMonthName();
            default -> false;
        };
    }

    private boolean readAfterYear(int year) {
        if (!skipSeparator()) {
            return false;
        }
        int month = atDigit() ? digits(2) : monthByName();
        return skipSeparator() && setDay(year, month, digits(2));
    }

    private boolean readAfterDayOrMonth(int first) {
        skipOrdinalSuffix();
        byte separator = bytes[at];
        boolean separated = skipSeparator();
        if (atLetter()) {
            int month = monthByName();
            skipSeparator();
            return setDay(year(), month, first);
        }
        int second = digits(2);
        if (!separated || separator == ' ' || separator == ',' || !skip((char) separator)) {
            return false;
        }
        skip(' ');
        int year = year();
        shown = first > 12 ? Order.DAY_FIRST : second > 12 ? Order.MONTH_FIRST : Order.UNKNOWN;
        Order used = order == Order.UNKNOWN ? shown : order;
        ambiguous = used == Order.UNKNOWN && first != second;
        return used == Order.MONTH_FIRST ? setDay(year, first, second) : setDay(year, second, first);
    }

    private boolean readFromMonthName() {
        int month = monthByName();
        skipSeparator();
        int day = digits(2);
        skipOrdinalSuffix();
        return skipSeparator() && setDay(year(), month, day);
    }

    private int year() {
        int start = at;
        int year = digits(4);
        return at - start == 4 ? year : -1;
    }

    private void skipOrdinalSuffix() {
        int start = at;
        if (atLetter() && !(skipWord("st") || skipWord("nd") || skipWord("rd") || skipWord("th"))) {
            at = start;
        }
    }

    private boolean skipSeparator() {
        if (skip('-') || skip('/')) {
            return true;
        }
        boolean marked = skip('.') || skip(',');
        return skip(' ') || marked;
    }

    private boolean readTime() {
        if (!skip('T')) {
            skip(',');
            if (!skipSpaces()) {
                return false;
            }
        }

        int hour = digits(2);
        int minute = skip(':') ? twoDigits() : -1;
        int second = 0;
        if (skip(':')) {
            second = twoDigits();
            if ((skip('.') || skip(',')) && !readFraction(9)) {
                return false;
            }
        }
        if (at == end) {
            return addTime(hour, minute, second);
        }
        skipSpaces();
        boolean afternoon = skipWord("pm");
        if (afternoon || skipWord("am")) {
            hour = hourOfDay(hour, afternoon);
            skipSpaces();
        }
        return addTime(hour, minute, second) && (at == end || readOffset());
    }

    private boolean readOffset() {
        hasOffset = true;
        if (skipWord("z") || skipWord("utc") || skipWord("gmt")) {
            return true;
        }
        boolean behind = skip('-');
        int hours = behind || skip('+') ? twoDigits() : -1;
        int minutes = skip(':') || at < end ? twoDigits() : 0;
        seconds += (behind ? 60L : -60L) * (hours * 60L + minutes);
        return (hours | minutes) >= 0 && hours <= LONGEST_OFFSET_HOURS && minutes < 60;
    }

    private int twoDigits() {
        int start = at;
        int value = digits(2);
        return at - start == 2 ? value : -1;
    }

    private boolean skipSpaces() {
        int start = at;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at > start;
    }
}
