package io.keyhit.formats.xlsx;

import io.keyhit.data.TimeVector;
import io.keyhit.formats.Doubles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells the numbers of cells, and the dates and times that they stand for. */
final class CellValues {
    /** The digits that a spreadsheet keeps of what is typed, and shows of what it computes. */
    static final int DIGITS = 15;

    /** The serial number of 1 January 1970. */
    static final int SERIAL_1970 = 25_569;

    /** That of 1 March 1900. Spreadsheets count a 29 February before it, which never was. */
    static final int FIRST_TRUE_SERIAL = 61;

    private static final int DAYS_TO_1904 = 1462;
    private static final int END_SERIAL = 2_958_466;
    private static final long MILLIS_A_DAY = 1000L * TimeVector.SECONDS_A_DAY;
    private static final MathContext COMPUTED = new MathContext(DIGITS);

    private final List<NumberFormat> styles;
    private final boolean countsFrom1904;
    private final char decimalMark;

    CellValues(List<NumberFormat> styles, boolean countsFrom1904, char decimalMark) {
        this.styles = styles;
        this.countsFrom1904 = countsFrom1904;
        this.decimalMark = decimalMark;
    }

    /** The text of a cell that stores a number. If it does not, that is its text. */
    String ofNumber(String stored, int style, boolean isComputed) {
        NumberFormat format = format(style);
        if (format.showsOnlyNumbers() && isShortest(stored)) {
            return stored.replace('.', decimalMark);
        }
        double value;
        try {
            value = Double.parseDouble(stored);
        } catch (NumberFormatException e) {
            return stored;
        }
        if (!Double.isFinite(value)) {
            return stored;
        }
        Shown shown = format.shown(value);
        String time = shown == Shown.NUMBER || Math.abs(value) >= END_SERIAL - DAYS_TO_1904 * (countsFrom1904 ? 1 : 0)
                ? null
                : time(value, shown);
        if (time != null) {
            return time;
        }
        BigDecimal number = Doubles.shortest(value);
        return (isComputed ? number.round(COMPUTED).stripTrailingZeros() : number)
                .toPlainString()
                .replace('.', decimalMark);
    }

    private NumberFormat format(int style) {
        return style < styles.size() ? styles.get(style) : NumberFormat.GENERAL;
    }

    /** Whether it is an integer, or a decimal with few digits and no zero at its end. */
    private static boolean isShortest(String stored) {
        for (int at = 0; at < stored.length(); at++) {
            if (stored.charAt(at) > '9') {
                return false;
            }
        }
        return stored.indexOf('.') < 0 || (stored.length() <= DIGITS + 1 && !stored.endsWith("0"));
    }

    private @Nullable String time(double serial, Shown shown) {
        long millis = Math.round(serial * MILLIS_A_DAY);
        if (shown == Shown.DURATION || (shown == Shown.TIME && millis < MILLIS_A_DAY)) {
            return (millis < 0 ? "-" : "") + clock(Math.abs(millis));
        }
        long day = Math.floorDiv(millis, MILLIS_A_DAY) + (countsFrom1904 ? DAYS_TO_1904 : 0);
        long rest = Math.floorMod(millis, MILLIS_A_DAY);
        if (day == 0) {
            return clock(rest);
        }
        // Only spreadsheets that know of no 29 February 1900 go below zero.
        LocalDate date = LocalDate.ofEpochDay(day - SERIAL_1970 + (day > 0 && day < FIRST_TRUE_SERIAL ? 1 : 0));
        if (date.getYear() < 1) {
            return null;
        }
        String text = day == FIRST_TRUE_SERIAL - 1 ? "1900-02-29" : date.toString();
        return shown == Shown.DATE && rest == 0 ? text : text + " " + clock(rest);
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        String fraction = millis % 1000 == 0
                ? ""
                : BigDecimal.valueOf(millis % 1000, 3)
                        .stripTrailingZeros()
                        .toPlainString()
                        .substring(1);
        return twoDigits(seconds / 3600) + ":" + twoDigits(seconds / 60 % 60) + ":" + twoDigits(seconds % 60)
                + fraction;
    }

    private static String twoDigits(long value) {
        return value < 10 ? "0" + value : Long.toString(value);
    }

    /** The text of a cell that stores its date in ISO form. */
    String ofIsoDate(String stored, int style) {
        // Such a cell has no number to choose a section by, so any date stands in for it.
        boolean isDate = format(style).shown(SERIAL_1970) == Shown.DATE;
        return (isDate ? stored.replaceFirst("T00:00:00(\\.0+)?Z?$", "") : stored)
                .replace('T', ' ')
                .strip();
    }
}
