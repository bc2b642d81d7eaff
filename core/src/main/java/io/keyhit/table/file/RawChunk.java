package io.keyhit.table.file;

import io.keyhit.data.Limits;
import io.keyhit.data.Words;
import java.util.Arrays;

/** Whole rows of a file as bytes, in a buffer that is filled again and again. */
final class RawChunk {
    /** A row of the greatest length, with its CR and LF. */
    static final int LONGEST = Limits.ROW_BYTES + 2;

    /** The tokenizer reads a word from anywhere in the block that holds the last byte. */
    static final int SLACK = Words.SLACK + Long.BYTES;

    /** Tables up to this width are not worth counting the lines of. */
    private static final int NARROW = 256;

    private static final int MOST_FIELDS = 1 << 18;

    private final int width;
    private byte[] bytes = {};
    private int length;
    private boolean overlong;

    RawChunk() {
        this(0);
    }

    /** Each row will be given {@code width} fields, however short it is, so a wide table's chunks have few rows. */
    RawChunk(int width) {
        this.width = width;
    }

    /** Reads about {@code size} bytes, or more if the first row is longer, and says whether there were any. */
    boolean fill(Input input, Dialect dialect, int size) {
        length = 0;
        overlong = false;
        for (int wanted = size; ; wanted = (int) Math.min(2L * wanted, LONGEST)) {
            if (bytes.length < wanted + 1 + SLACK) {
                bytes = Arrays.copyOf(bytes, wanted + 1 + SLACK);
            }
            length += input.read(bytes, length, wanted - length);
            int end = width > NARROW ? endOfLines(MOST_FIELDS / width, dialect) : 0;
            if (end == 0 && length < wanted) {
                endLastLine();
                return length > 0;
            }
            end = end == 0 ? RowEnds.last(bytes, length, dialect) : end;
            if (end > 0) {
                input.unread(bytes, end, length - end);
                length = end;
                return true;
            }
            if (wanted == LONGEST) {
                overlong = true;
                length = 0;
                return true;
            }
        }
    }

    /** Where the last row within that many lines ends; 0 if there are fewer, or no row ends in them. */
    private int endOfLines(int lines, Dialect dialect) {
        for (int at = 0, left = lines; at < length; at++) {
            if (Dialect.isLineBreak(bytes[at]) && --left == 0) {
                return RowEnds.last(bytes, at + 1, dialect);
            }
        }
        return 0;
    }

    /** Holds a copy of the first {@code count} bytes of some text. */
    void hold(byte[] text, int count) {
        bytes = Arrays.copyOf(text, count + 1 + SLACK);
        length = count;
        endLastLine();
    }

    /** Makes room for a chunk that was read earlier, and returns the buffer that the caller fills with its bytes. */
    byte[] resize(int count, boolean isOverlong) {
        if (bytes.length < count + 1 + SLACK) {
            bytes = new byte[count + 1 + SLACK];
        }
        length = count;
        overlong = isOverlong;
        return bytes;
    }

    private void endLastLine() {
        if (length > 0 && !Dialect.isLineBreak(bytes[length - 1])) {
            bytes[length++] = '\n';
        }
    }

    byte[] bytes() {
        return bytes;
    }

    /** The length of the content, which ends with a line break. */
    int length() {
        return length;
    }

    /** Whether the chunk is empty because its first row is past the limit. */
    boolean isOverlong() {
        return overlong;
    }
}
