package io.keyhit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds a {@link TextVector}: append a value's parts, then {@link #end} it. Rows that are never ended are NULL. */
public final class TextBuilder {
    private static final long EIGHT_DIGITS = 100_000_000;

    private final long[] slices;
    private byte[] bytes;
    private int start;
    private int size;

    public TextBuilder(int rows) {
        this(rows, rows * 12L);
    }

    public TextBuilder(int rows, long expectedBytes) {
        slices = new long[rows];
        Arrays.fill(slices, Slice.NULL);
        bytes = Words.allocate(expectedBytes + Words.SLACK);
    }

    /** The buffer, with room for {@code length} more bytes at {@link #position}. */
    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    public byte[] reserve(int length) {
        byte[] buffer = Words.ensure(bytes, (long) size + length);
        if (buffer != bytes) {
            bytes = buffer;
        }
        return buffer;
    }

    public int position() {
        return size;
    }

    /** Takes in the bytes that were written straight into the buffer, up to {@code position}. */
    public void moveTo(int position) {
        size = position;
    }

    /** The bytes appended to the current value so far. */
    public int length() {
        return size - start;
    }

    /** Appends from a buffer that has {@link Words#SLACK}. */
    public void append(byte[] from, int at, int length) {
        Words.copy(from, at, reserve(length), size, length);
        size += length;
    }

    public void append(TextVector text, int row) {
        long slice = text.slice(row);
        append(text.bytes(), Slice.start(slice), Slice.length(slice));
    }

    /** Appends a text of Keyhit's own. */
    public void append(String text) {
        if (!appendIfAscii(text)) {
            byte[] encoded = text.getBytes(UTF_8);
            System.arraycopy(encoded, 0, reserve(encoded.length), size, encoded.length);
            size += encoded.length;
        }
    }

    /** Appends a program's or a driver's text, which may have a {@link CutCharacter}. */
    public void appendChecked(String text) {
        if (!appendIfAscii(text)) {
            CutCharacter.check(text);
            append(text);
        }
    }

    private boolean appendIfAscii(String text) {
        byte[] buffer = reserve(text.length());
        int seen = 0;
        for (int i = 0; i < text.length() && seen < 0x80; i++) {
            seen |= text.charAt(i);
            buffer[size + i] = (byte) text.charAt(i);
        }
        size += seen < 0x80 ? text.length() : 0;
        return seen < 0x80;
    }

    public void appendAscii(char character) {
        reserve(1)[size++] = (byte) character;
    }

    /** Puts a character before the last {@code count} bytes that were appended. */
    void insertAscii(int count, char character) {
        byte[] buffer = reserve(1);
        int at = size++ - count;
        if (count <= Long.BYTES) {
            Words.put(buffer, at + 1, Words.get(buffer, at));
        } else {
            System.arraycopy(buffer, at, buffer, at + 1, count);
        }
        buffer[at] = (byte) character;
    }

    /** Appends the last {@code count} digits of a value that is not negative, with leading zeros. */
    public void appendDigits(long value, int count) {
        if (count > Long.BYTES) {
            appendDigits(value / EIGHT_DIGITS, count - Long.BYTES);
        }
        int last = Math.min(count, Long.BYTES);
        Words.put(reserve(last), size, eightDigits(value % EIGHT_DIGITS) >>> (8 * (Long.BYTES - last)));
        size += last;
    }

    /** Splits the value into halves, quarters and digits, all lanes of a word at once. */
    private static long eightDigits(long value) {
        long halves = (value / 10_000) | ((value % 10_000) << 32);
        long hundreds = ((halves * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((halves - 100 * hundreds) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return (tens | ((pairs - 10 * tens) << 8)) + '0' * Words.ONES;
    }

    /** Makes what was appended the value of {@code row}. */
    public void end(int row) {
        end(row, 0);
    }

    /** As {@link #end(int)}, with {@link Slice} flags that hold for a comma as the separator. */
    public void end(int row, long flags) {
        slices[row] = Slice.of(start, size - start) | flags;
        start = size;
    }

    /** Forgets what was appended to the current value. */
    public void discard() {
        size = start;
    }

    public void set(int row, String value) {
        append(value);
        end(row);
    }

    /** Copies a value, or its being NULL. */
    public void set(int row, TextVector from, int fromRow) {
        long slice = from.slice(fromRow);
        append(from.bytes(), Slice.start(slice), Slice.length(slice));
        end(row, slice & (from.separator() == ',' ? Slice.NULL | Slice.PLAIN : Slice.NULL));
    }

    public TextVector build() {
        return new TextVector(bytes, slices, Selection.identity(slices.length), 0, (byte) ',', size);
    }
}
