package io.keyhit.value;

import java.util.regex.Pattern;

/** Tells how a spreadsheet has disguised a number or a date, so that a message can name the cause. */
final class Disguises {
    private static final Pattern GROUPED = Pattern.compile(
            "[-+]?[1-9][0-9]{0,2}(?:([,. '\u2019\u00A0\u202F])[0-9]{2,3}){0,20}?([,. '\u2019\u00A0\u202F])[0-9]{3}(?:(?!\\2)[.,][0-9]++)?");
    /** The days from 1927 to 2173. */
    private static final Pattern SERIAL = Pattern.compile("[1-9][0-9]{4}(?:[.,][0-9]++)?");

    static final String THOUSANDS_FIX =
            "save the column without thousands separators, or take them out in a derive step with REPLACECHR";
    static final String SERIAL_FIX =
            "It may be a spreadsheet's serial number of a day: give its cells a date format, or convert it with ADD_TO_DATE(TO_DATE('1899-12-30'), 'DD', column).";

    private Disguises() {}

    static boolean hasThousandsSeparators(String text) {
        return GROUPED.matcher(text.strip()).matches();
    }

    static boolean isSerialDate(String text) {
        return SERIAL.matcher(text.strip()).matches();
    }
}
