package io.keyhit.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Words;
import io.keyhit.value.CommonTimeReader.Order;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A spelling of dates in which every digit and sign has a fixed place, such as {@code 31/01/2024 09:30}. */
final class DateTemplate {
    private static final String SIGNS = "-/.,: +TZ";
    private static final int DIGITS_TO_NANOSECONDS = 23;

    private final byte[] example;
    private final boolean yearFirst;
    private final boolean hasOffset;
    private final Order order;

    /** The example a word at a time, with 0 for each digit; which of its bytes are digits; and which are signs. */
    private final long[] shape;

    private final long[] digits;
    private final long[] signs;

    /** Where the second number starts. */
    private final int second;

    private DateTemplate(String text, boolean hasOffset, Order order) {
        this.example = text.getBytes(US_ASCII);
        this.yearFirst = DateOutline.isDigit(example[2]);
        this.hasOffset = hasOffset;
        this.order = order;
        this.second = DateOutline.isDigit(example[3]) ? 3 : 4;
        this.shape = new long[Math.ceilDiv(example.length, Long.BYTES)];
        this.digits = new long[shape.length];
        this.signs = new long[shape.length];
        for (int at = 0; at < example.length; at++) {
            boolean digit = DateOutline.isDigit(example[at]);
            int shift = Byte.SIZE * (at % Long.BYTES);
            shape[at / Long.BYTES] |= (long) (digit ? '0' : example[at]) << shift;
            (digit ? digits : signs)[at / Long.BYTES] |= 0xFFL << shift;
        }
    }

    /** That of dates with this outline, of which one is given; null if their parts vary in length. */
    static @Nullable DateTemplate of(String example, long outline) {
        for (int at = 0; at < example.length(); at++) {
            if (!DateOutline.isDigit((byte) example.charAt(at)) && SIGNS.indexOf(example.charAt(at)) < 0) {
                return null;
            }
        }
        if (DateOutline.isUnpadded(outline)) {
            return null;
        }
        CommonTimeReader reader = new CommonTimeReader(Order.UNKNOWN);
        TextVector text = TextVector.of(example);
        reader.read(text.bytes(), text.slice(0));
        return new DateTemplate(example, reader.hasOffset(), DateOutline.order(outline));
    }

    /** Whether a slice has its signs and digits in these places, and shows no order of day and month but the known one. */
    boolean fits(byte[] bytes, long slice) {
        if (Slice.length(slice) != example.length) {
            return false;
        }
        int start = Slice.start(slice);
        long misfits = 0;
        for (int i = 0; i < shape.length; i++) {
            long word = Words.get(bytes, start + i * Long.BYTES) ^ shape[i];
            misfits |= (word & signs[i]) | Words.aboveNine(word & digits[i]);
        }
        return misfits == 0
                && (yearFirst
                        || ((order == Order.DAY_FIRST || mayBeMonth(bytes, start))
                                && (order == Order.MONTH_FIRST || mayBeMonth(bytes, start + second))));
    }

    private static boolean mayBeMonth(byte[] bytes, int at) {
        return (bytes[at] - '0') * 10 + bytes[at + 1] - '0' <= 12;
    }

    /** Whether each time has one spelling here, and it is known which. */
    boolean canSpell() {
        return !hasOffset && (yearFirst || order != Order.UNKNOWN);
    }

    /** Appends a time in this spelling or, if that would cut it, in ISO's, which then equals no value that fits. */
    void spell(LocalDateTime time, TextBuilder out) {
        long day = yearFirst
                ? time.getYear() * 10_000L + time.getMonthValue() * 100L + time.getDayOfMonth()
                : order == Order.DAY_FIRST
                        ? time.getDayOfMonth() * 1_000_000L + time.getMonthValue() * 10_000L + time.getYear()
                        : time.getMonthValue() * 1_000_000L + time.getDayOfMonth() * 10_000L + time.getYear();
        byte[] all = new byte[DIGITS_TO_NANOSECONDS];
        putDigits(day, all, 0, 8);
        putDigits(time.getHour() * 10_000L + time.getMinute() * 100L + time.getSecond(), all, 8, 14);
        putDigits(time.getNano(), all, 14, all.length);
        byte[] spelled = Arrays.copyOf(example, example.length + Words.SLACK);
        int used = 0;
        for (int at = 0; at < example.length; at++) {
            if (DateOutline.isDigit(example[at])) {
                spelled[at] = all[used++];
            }
        }
        while (used < all.length && all[used] == '0') {
            used++;
        }
        if (used == all.length) {
            out.append(spelled, 0, example.length);
        } else {
            out.append(time.toString());
        }
    }

    private static void putDigits(long value, byte[] into, int from, int to) {
        long rest = value;
        for (int at = to - 1; at >= from; at--) {
            into[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
