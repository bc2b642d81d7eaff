package io.keyhit.index;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;

/**
 * The one encoding of keys. Equal values give equal bytes, the bytes sort as the values do, and no key is the start of
 * another, so the same keys serve hashing and sorting.
 *
 * <p>NULL is the byte 0x00 or 0xFF, which no value starts with. Text is its UTF-8 bytes plus two each, then 0x01. A
 * number or a time is a big-endian word whose lowest bit says that a tail follows, which only rare values need. A
 * number's word is a byte for its sign and magnitude, then its first 16 digits. A time's is its count of 100
 * nanoseconds. A descending part or a negative number has its word negated and its other bytes inverted.
 */
public final class KeyEncoder {
    private static final int WORD_DIGITS = 16;
    private static final long ZERO = 0x80L << 56;
    private static final int LEAST_MAGNITUDE = -60;
    private static final int GREATEST_MAGNITUDE = 63;
    private static final long FIRST_TIME = 2L << 56;
    static final byte TERMINATOR = 1;

    /** A word, two more digits and a terminator. */
    private static final int SMALL_VALUE_BYTES = 11;

    private final Selection rows;

    /** For each key, where it starts and where its next part goes. */
    private final int[] starts;

    private final int[] ends;
    private final byte[] out;

    private KeyEncoder(Vector[] columns, Selection rows) {
        this.rows = rows;
        this.starts = new int[rows.count()];
        this.ends = new int[rows.count()];
        // A text's last word may reach past the key, and the room is rounded down to whole words.
        int fixed = columns.length == 1 ? Long.BYTES - 1 : 2 * Long.BYTES - 1;
        for (Vector column : columns) {
            if (column instanceof TextVector text) {
                addLengths(text);
            } else if (column instanceof NumberVector numbers && numbers.hasBig()) {
                addLengths(numbers);
            }
            fixed += column instanceof TextVector ? 1 : SMALL_VALUE_BYTES;
        }
        this.out = Words.allocate(place(fixed));
    }

    public static Keys encode(Vector[] columns, Selection rows) {
        return encode(columns, Collections.nCopies(columns.length, KeyPart.ASCENDING), rows);
    }

    /** Encodes a column at a time, into room that is measured first. */
    public static Keys encode(Vector[] columns, List<KeyPart> parts, Selection rows) {
        KeyEncoder encoder = new KeyEncoder(columns, rows);
        for (int i = 0; i < columns.length; i++) {
            long invert = parts.get(i).descending() ? -1 : 0;
            int nullByte = parts.get(i).nullsFirst() ? 0 : 0xFF;
            if (columns[i] instanceof TextVector text) {
                encoder.appendTexts(text, invert, nullByte);
            } else if (columns[i] instanceof NumberVector numbers) {
                encoder.appendNumbers(numbers, invert, nullByte);
            } else if (columns[i] instanceof TimeVector times) {
                encoder.appendTimes(times, invert, nullByte);
            } else {
                encoder.appendBooleans((BooleanVector) columns[i], invert, nullByte);
            }
        }
        return new Keys(encoder.out, encoder.starts, encoder.ends);
    }

    private void addLengths(TextVector text) {
        for (int i = 0; i < ends.length; i++) {
            ends[i] += Slice.length(text.slice(rows.row(i)));
        }
    }

    private void addLengths(NumberVector numbers) {
        for (int i = 0; i < ends.length; i++) {
            int row = rows.row(i);
            ends[i] += numbers.isSmall(row) || numbers.isNull(row)
                    ? 0
                    : numbers.decimal(row).precision();
        }
    }

    /** Turns the keys' lengths into their positions, and returns the room that they need. */
    private long place(int fixed) {
        long position = 0;
        for (int i = 0; i < ends.length; i++) {
            int length = ends[i];
            starts[i] = (int) position;
            ends[i] = (int) position;
            position += (Integer.toUnsignedLong(length) + fixed) & -Long.BYTES;
        }
        return position;
    }

    private void appendTexts(TextVector text, long invert, int nullByte) {
        byte[] bytes = text.bytes();
        for (int i = 0; i < ends.length; i++) {
            long slice = text.slice(rows.row(i));
            ends[i] = Slice.isNull(slice)
                    ? putByte(nullByte, ends[i])
                    : putText(bytes, Slice.start(slice), Slice.length(slice), invert, ends[i]);
        }
    }

    private int putText(byte[] bytes, int start, int length, long invert, int at) {
        int done = 0;
        for (; length - done >= Long.BYTES; done += Long.BYTES) {
            Words.put(out, at + done, (Words.get(bytes, start + done) + 2 * Words.ONES) ^ invert);
        }
        // Bytes past the text may carry when two is added, but only into bytes that are further past it.
        long last = ((Words.get(bytes, start + done) + 2 * Words.ONES) ^ invert) & Words.firstBytes(length - done);
        Words.put(out, at + done, last | (((TERMINATOR ^ invert) & 0xFF) << (8 * (length - done))));
        return at + length + 1;
    }

    private void appendTimes(TimeVector times, long invert, int nullByte) {
        for (int i = 0; i < ends.length; i++) {
            int row = rows.row(i);
            ends[i] = times.isNull(row)
                    ? putByte(nullByte, ends[i])
                    : putTime(times.seconds(row), times.nanos(row), invert, ends[i]);
        }
    }

    private int putTime(long seconds, int nanos, long invert, int at) {
        long word = FIRST_TIME + 2 * ((seconds - TimeVector.MINUS_INFINITY) * 10_000_000 + nanos / 100);
        return nanos % 100 == 0
                ? putWord(word, invert, at)
                : putByte((nanos % 100) ^ invert, putWord(word | 1, invert, at));
    }

    private void appendBooleans(BooleanVector booleans, long invert, int nullByte) {
        for (int i = 0; i < ends.length; i++) {
            int row = rows.row(i);
            ends[i] = putByte(booleans.isNull(row) ? nullByte : (booleans.isTrue(row) ? 3 : 2) ^ invert, ends[i]);
        }
    }

    private void appendNumbers(NumberVector numbers, long invert, int nullByte) {
        for (int i = 0; i < ends.length; i++) {
            int row = rows.row(i);
            if (numbers.isSmall(row)) {
                ends[i] = putSmallNumber(numbers.unscaled(row), numbers.scale(row), invert, ends[i]);
            } else {
                ends[i] = numbers.isNull(row)
                        ? putByte(nullByte, ends[i])
                        : putBigNumber(numbers.decimal(row), invert, ends[i]);
            }
        }
    }

    private int putSmallNumber(long unscaled, int scale, long descending, int start) {
        long invert = descending ^ (unscaled >> 63);
        long magnitude = Math.abs(unscaled);
        int digits = NumberVector.digits(magnitude);
        long exponent = exponentByte(digits - scale);
        if (digits <= WORD_DIGITS) {
            long word = exponent | ((magnitude * NumberVector.powerOfTen(WORD_DIGITS - digits)) << 1);
            return putWord(magnitude == 0 ? ZERO : word, invert, start);
        }
        long padded = magnitude * NumberVector.powerOfTen(NumberVector.SMALL_DIGITS - digits);
        int rest = (int) (padded % 100);
        int at = putWord(exponent | ((padded / 100) << 1) | (rest == 0 ? 0 : 1), invert, start);
        if (rest == 0) {
            return at;
        }
        at = putByte(('0' + rest / 10) ^ invert, at);
        return putByte(TERMINATOR ^ invert, rest % 10 == 0 ? at : putByte(('0' + rest % 10) ^ invert, at));
    }

    private int putBigNumber(BigDecimal value, long descending, int start) {
        if (value.signum() == 0) {
            return putWord(ZERO, 0, start);
        }
        long invert = value.signum() < 0 ? ~descending : descending;
        String digits = value.unscaledValue().abs().toString();
        int magnitude = digits.length() - value.scale();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        int inWord = 0;
        int at;
        if (magnitude < LEAST_MAGNITUDE || magnitude > GREATEST_MAGNITUDE) {
            at = putWord(exponentByte(magnitude < 0 ? LEAST_MAGNITUDE - 1 : GREATEST_MAGNITUDE + 1) | 1, invert, start);
            at = putByte(magnitude ^ invert, putByte(((magnitude >> 8) + 0x80) ^ invert, at));
        } else {
            inWord = Math.min(end, WORD_DIGITS);
            long first = Long.parseLong(digits, 0, inWord, 10) * NumberVector.powerOfTen(WORD_DIGITS - inWord);
            at = putWord(exponentByte(magnitude) | (first << 1) | (inWord < end ? 1 : 0), invert, start);
        }
        for (int i = inWord; i < end; i++) {
            at = putByte(digits.charAt(i) ^ invert, at);
        }
        return inWord < end ? putByte(TERMINATOR ^ invert, at) : at;
    }

    /** The top byte for a positive number with that many digits before its point. */
    private static long exponentByte(int magnitude) {
        return (long) (0x82 + magnitude - LEAST_MAGNITUDE) << 56;
    }

    private int putWord(long word, long invert, int at) {
        Words.put(out, at, Long.reverseBytes((word ^ invert) - invert));
        return at + Long.BYTES;
    }

    private int putByte(long value, int at) {
        out[at] = (byte) value;
        return at + 1;
    }
}
