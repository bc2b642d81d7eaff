package io.keyhit.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.keyhit.data.Limits;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Words;
import java.math.BigDecimal;

/** Reads exact decimals: a sign, digits with one decimal mark, and an exponent. */
public final class NumberParser {
    private NumberParser() {}

    /**
     * Reads a slice of up to 16 digits, with or without a decimal mark among the last eight, and says whether it was
     * one. Most numbers are, and this has hardly a branch on their length, which is hard to predict.
     */
    static boolean parseShort(byte[] bytes, long slice, byte decimalMark, NumberVector into, int row) {
        int whole = Slice.length(slice);
        if (whole == 0 || whole > 2 * Long.BYTES) {
            return false;
        }
        int leading = Math.max(0, whole - Long.BYTES);
        int length = whole - leading;
        long word = Words.get(bytes, Slice.start(slice) + leading) << (8 * (Long.BYTES - length));
        long marks = Words.equalBytes(word, decimalMark * Words.ONES);
        // The bytes up to the first mark and the mark itself; without a mark, none.
        long upToMark = (marks ^ (marks - 1)) & ((marks | -marks) >> 63);
        int digits = length - (int) (upToMark & 1);
        long joined = (word & ~upToMark) | ((word << 8) & upToMark);
        long value = lastDigits(joined, digits);
        if (leading > 0) {
            long high = lastDigits(Words.get(bytes, Slice.start(slice)) << (8 * (Long.BYTES - leading)), leading);
            value = (high | value) < 0 ? -1 : high * NumberVector.powerOfTen(digits) + value;
        }
        if (value < 0 || digits == 0) {
            return false;
        }
        into.set(row, value, (Long.numberOfLeadingZeros(upToMark) >> 3) & 7);
        return true;
    }

    /** Reads a trimmed slice that is not NULL into a row, and says whether it is a number within the limits. */
    public static boolean parse(byte[] bytes, long slice, byte decimalMark, NumberVector into, int row) {
        int at = Slice.start(slice);
        int end = Slice.end(slice);
        boolean negative = bytes[at] == '-';
        if (negative || bytes[at] == '+') {
            at++;
        }
        int first = at;
        int mark = -1;
        long unscaled = 0;
        for (; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = unscaled * 10 + digit;
            } else if (bytes[at] == decimalMark && mark < 0) {
                mark = at;
            } else {
                break;
            }
        }
        int digits = at - first - (mark < 0 ? 0 : 1);
        if (digits == 0) {
            return false;
        }
        if (at == end && digits <= NumberVector.SMALL_DIGITS) {
            into.set(row, negative ? -unscaled : unscaled, mark < 0 ? 0 : end - mark - 1);
            return true;
        }
        return (at == end || isExponent(bytes, at, end)) && parseLong(bytes, slice, decimalMark, into, row);
    }

    /** The value of a word that ends with {@code count} digits and is 0 before them, or -1. */
    private static long lastDigits(long word, int count) {
        return eightDigits(word | (('0' * Words.ONES) >>> 1 >>> (8 * count - 1)));
    }

    /** The value of a word of eight digits, or -1. */
    private static long eightDigits(long word) {
        long digits = word ^ ('0' * Words.ONES);
        if (Words.aboveNine(digits) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    private static boolean isExponent(byte[] bytes, int start, int end) {
        int at = start + 1;
        if (at < end && (bytes[at] == '-' || bytes[at] == '+')) {
            at++;
        }
        int first = at;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return (bytes[start] | 0x20) == 'e' && at == end && at > first && at - first <= 9;
    }

    private static boolean parseLong(byte[] bytes, long slice, byte decimalMark, NumberVector into, int row) {
        // Reading a BigDecimal takes quadratic time, so what cannot be within the limits is not read.
        if (Slice.length(slice) > Limits.NUMBER_DIGITS + Limits.NUMBER_EXPONENT + 16) {
            return false;
        }
        String text = new String(bytes, Slice.start(slice), Slice.length(slice), US_ASCII);
        BigDecimal value = new BigDecimal(text.replace((char) decimalMark, '.'));
        if (!NumberVector.isWithinLimits(value)) {
            return false;
        }
        into.set(row, value);
        return true;
    }

    public static boolean isNumber(String text, char decimalMark) {
        TextVector value = TextVector.of(text);
        long slice = Slice.trim(value.bytes(), value.slice(0));
        return !Slice.isNull(slice) && parse(value.bytes(), slice, (byte) decimalMark, new NumberVector(1), 0);
    }

    /** The rest of a sentence that starts with a value which {@link #parse} refused. */
    static String problem(String text, char decimalMark) {
        char otherMark = decimalMark == '.' ? ',' : '.';
        boolean grouped = Disguises.hasThousandsSeparators(text);
        if (isNumber(text, otherMark)) {
            return "is not a number. If '" + otherMark + "' is the file's decimal mark, say so with decimal_mark"
                    + (grouped ? "; if it is not, " + Disguises.THOUSANDS_FIX : "") + ".";
        }
        if (grouped) {
            return "is not a number. To make it one, " + Disguises.THOUSANDS_FIX + ".";
        }
        if (text.strip().matches("[-+]?[0-9]++[.,]?[0-9]*+([eE][-+]?[0-9]++)?")) {
            return Limits.PAST_NUMBERS;
        }
        return text.strip().matches("[0-9]{4}-[0-9]{2}-[0-9]{2}.*")
                ? "is not a number. To compute with dates, use ADD_TO_DATE, DATE_DIFF or GET_DATE_PART."
                : "is not a number.";
    }
}
