package io.keyhit.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Slice;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells how a spreadsheet has disguised a number or a date, so that a message can name the cause. */
final class Disguises {
    private static final Pattern GROUPED = Pattern.compile(
            "[-+]?[1-9][0-9]{0,2}(?:([,. '\u2019\u00A0\u202F])[0-9]{2,3}){0,20}?([,. '\u2019\u00A0\u202F])[0-9]{3}(?:(?!\\2)[.,][0-9]++)?");
    /** The days from 1927 to 2173. */
    private static final Pattern SERIAL = Pattern.compile("[1-9][0-9]{4}(?:[.,][0-9]++)?");

    private static final Pattern SHORT_YEAR =
            Pattern.compile("([0-9]{1,2}([-/. ])(?:[0-9]{1,2}|[A-Za-z]{3,9})\\2)([0-9]{2}(?: .*)?)");

    static final String THOUSANDS_FIX =
            "save the column without thousands separators, or take them out in a derive step with REPLACECHR";
    static final String SERIAL_FIX =
            "It may be a spreadsheet's serial number of a day: give its cells a date format, or convert it with ADD_TO_DATE(TO_DATE('1899-12-30'), 'DD', column).";

    private Disguises() {}

    static boolean hasThousandsSeparators(String text) {
        return GROUPED.matcher(text.strip()).matches();
    }

    static boolean hasShortYear(String text) {
        return SHORT_YEAR.matcher(text.strip()).matches();
    }

    /** Whether a trimmed slice would be a date if its year had its century, which a filler such as 00/00/00 would not. */
    static boolean hasShortYear(byte[] bytes, long slice) {
        int start = Slice.start(slice);
        boolean mayBe = Slice.length(slice) >= "1/1/24".length()
                && DateOutline.isDigit(bytes[start])
                && !(DateOutline.isDigit(bytes[start + 1]) && DateOutline.isDigit(bytes[start + 2]));
        if (!mayBe) {
            return false;
        }
        Matcher parts = SHORT_YEAR.matcher(new String(bytes, start, Slice.length(slice), UTF_8));
        return parts.matches() && Inference.isDate(parts.group(1) + "20" + parts.group(3));
    }

    static boolean isSerialDate(String text) {
        return SERIAL.matcher(text.strip()).matches();
    }
}
