package io.keyhit.table.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The tokenizer's second pass: walks the {@link Marks} of a chunk and makes a {@link Slice} of each field. Doubled
 * quotes are undone in place. Blank lines are skipped. It stops at the first thing that is not CSV. Its arrays are used
 * again.
 */
final class Tokenizer {
    /** Why the rest of a file cannot be read. */
    enum Flaw {
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE,
        NOT_TEXT,
        OVERLONG_ROW
    }

    private static final int STOPPED = -1;

    private final byte delimiter;
    private final int quote;
    private final boolean spaced;
    private final long plain;
    private final long joined;
    private final Marks marks;

    private byte[] bytes = {};
    private int length;

    private long[] slices = {};
    private int sliceCount;
    private int[] records = new int[64];
    private int[] rowLines = new int[64];
    private int rows;
    private int lines;
    private int blankLines;
    private @Nullable Flaw flaw;
    private int flawLine;

    Tokenizer(Dialect dialect, boolean transcoded) {
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        spaced = dialect.spaced();
        // With another quote character, nobody has looked for the double quote that a writer cares about.
        plain = quote == '"' ? Slice.PLAIN : 0;
        joined = quote == '"' && !spaced ? Slice.JOINED : 0;
        marks = new Marks(dialect, transcoded);
    }

    /** Tokenizes up to {@code mostRows} rows, and returns the number of bytes that they took. */
    int tokenize(RawChunk chunk, int mostRows) {
        bytes = chunk.bytes();
        length = chunk.length();
        marks.find(bytes, length);
        if (slices.length < marks.count()) {
            slices = new long[marks.count() + marks.count() / 4];
        }
        sliceCount = rows = lines = blankLines = flawLine = 0;
        flaw = chunk.isOverlong() ? Flaw.OVERLONG_ROW : null;
        int at = 0;
        while (at != STOPPED && at < length && rows < mostRows) {
            at = readLine(at);
        }
        return at;
    }

    private int readLine(int start) {
        if (bytes[start] <= ' ' || bytes[start] == delimiter) {
            int end = blankLineEnd(start);
            if (end != STOPPED) {
                return end;
            }
        }
        if (rows + 2 >= records.length) {
            records = Arrays.copyOf(records, 2 * records.length);
            rowLines = Arrays.copyOf(rowLines, 2 * rowLines.length);
        }
        rowLines[rows] = lines;
        int end = fields(start);
        if (end > marks.invalidAt()) {
            return stop(Flaw.NOT_TEXT, rowLines[rows]);
        }
        if (end != STOPPED) {
            records[++rows] = sliceCount;
            lines++;
        }
        return end;
    }

    private int blankLineEnd(int start) {
        int at = start;
        while (Slice.isBlank(bytes[at]) || bytes[at] == delimiter) {
            at++;
        }
        if (!Dialect.isLineBreak(bytes[at])) {
            return STOPPED;
        }
        lines++;
        blankLines++;
        return Dialect.afterLineBreak(bytes, at);
    }

    /** Adds the fields of one row, and returns the position after it. */
    private int fields(int rowStart) {
        byte[] text = bytes;
        long[] out = slices;
        int count = sliceCount;
        int start = rowStart;
        long flags = plain | joined;
        int base = rowStart;
        long window = marks.window(base);
        while (true) {
            while (window == 0) {
                base += Marks.WINDOW;
                window = marks.window(base);
            }
            int at = base + Long.numberOfTrailingZeros(window);
            window &= window - 1;
            byte character = text[at];
            if (character == delimiter) {
                out[count++] = Slice.orNull(start, at - start) | flags;
                start = afterDelimiter(at);
                flags |= plain;
            } else if (Dialect.isLineBreak(character)) {
                out[count] = Slice.orNull(start, at - start) | flags;
                sliceCount = count + 1;
                return Dialect.afterLineBreak(text, at);
            } else if (character == quote && at == start) {
                do {
                    at = quotedField(start + 1, count++);
                    if (at == STOPPED || text[at] != delimiter) {
                        sliceCount = count;
                        return at == STOPPED ? STOPPED : Dialect.afterLineBreak(text, at);
                    }
                    start = afterDelimiter(at);
                } while (text[start] == quote);
                flags = plain;
                base = start;
                window = marks.window(base);
            } else if (character == quote) {
                flags = 0;
            }
        }
    }

    private int afterDelimiter(int at) {
        return spaced && bytes[at + 1] == ' ' ? at + 2 : at + 1;
    }

    /** Reads a field from after its opening quote, and returns the position of what ends it. */
    private int quotedField(int start, int slice) {
        int closing = marks.next(start);
        byte after = bytes[closing + 1];
        if (bytes[closing] != quote || (after != delimiter && !Dialect.isLineBreak(after))) {
            return intricateQuotedField(start, slice);
        }
        slices[slice] = Slice.orNull(start, closing - start) | plain;
        return closing + 1;
    }

    /** Reads a quoted field that holds marks or has something after it. */
    private int intricateQuotedField(int start, int slice) {
        int openingLine = lines;
        int copiedTo = start;
        int copyFrom = start;
        for (int at = marks.next(start); ; at = marks.next(at + 1)) {
            if (at >= length) {
                return stop(Flaw.UNCLOSED_QUOTE, openingLine);
            }
            if (bytes[at] != quote) {
                lines += Dialect.isLineBreak(bytes[at]) && Dialect.afterLineBreak(bytes, at) == at + 1 ? 1 : 0;
                continue;
            }
            boolean doubled = bytes[at + 1] == quote;
            int kept = at - copyFrom + (doubled ? 1 : 0);
            if (copiedTo != copyFrom) {
                System.arraycopy(bytes, copyFrom, bytes, copiedTo, kept);
            }
            copiedTo += kept;
            if (!doubled) {
                slices[slice] = Slice.orNull(start, copiedTo - start);
                return fieldEnd(at + 1, openingLine);
            }
            at++;
            copyFrom = at + 1;
        }
    }

    /** Passes over blanks after a closing quote. Anything else there is most likely a quote that was left open. */
    private int fieldEnd(int afterQuote, int openingLine) {
        int at = afterQuote;
        while (bytes[at] != delimiter && Slice.isBlank(bytes[at])) {
            at++;
        }
        if (bytes[at] != delimiter && !Dialect.isLineBreak(bytes[at])) {
            return stop(at >= marks.invalidAt() || bytes[at] == 0 ? Flaw.NOT_TEXT : Flaw.TEXT_AFTER_QUOTE, openingLine);
        }

        return at;
    }

    private int stop(Flaw found, int line) {
        flaw = found;
        flawLine = line;
        return STOPPED;
    }

    /** The bytes in the chunk. */
    int length() {
        return length;
    }

    int rows() {
        return rows;
    }

    /** The line breaks in the chunk, inside quotes too. */
    int lines() {
        return lines;
    }

    int blankLines() {
        return blankLines;
    }

    @Nullable
    Flaw flaw() {
        return flaw;
    }

    int fieldCount(int row) {
        return records[row + 1] - records[row];
    }

    long slice(int row, int field) {
        return slices[records[row] + field];
    }

    String string(int row, int field) {
        return new String(bytes, Slice.start(slice(row, field)), Slice.length(slice(row, field)), UTF_8);
    }

    /** The line that a row starts on, counting from 0. */
    int lineOf(int row) {
        return rowLines[row];
    }

    /** The line where the flawed row, or its flawed field, starts. */
    int flawLine() {
        return flawLine;
    }

    byte[] bytes() {
        return bytes;
    }

    /** A view of the slices of all fields, row after row. */
    long[] slices() {
        return slices;
    }

    /** A view of each row's first position among the slices, and of the position after the last row. */
    int[] records() {
        return records;
    }
}
