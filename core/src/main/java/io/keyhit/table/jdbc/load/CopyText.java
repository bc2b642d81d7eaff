package io.keyhit.table.jdbc.load;

import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.TimeVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rows as the text that COPY reads in its CSV form. What was read as text is left as it lies, unless COPY would misread it. */
final class CopyText {
    private final Selection rows;
    private final TextVector[] columns;
    private int @Nullable [] lineBreaks;

    CopyText(Rows values, List<SqlColumn> destination) {
        this.rows = values.selected();
        this.columns = new TextVector[destination.size()];
        for (int i = 0; i < columns.length; i++) {
            Vector column = values.columns().get(i);
            SqlType kind = destination.get(i).kind();
            if (column instanceof TextVector text) {
                columns[i] = kind == SqlType.BINARY ? hexadecimal(text) : unambiguous(text);
            } else if (column instanceof NumberVector numbers) {
                columns[i] = spelled(numbers, kind == SqlType.INTEGER);
            } else if (column instanceof TimeVector times && kind == SqlType.DATE) {
                columns[i] = days(times).formatted(rows);
            } else {
                columns[i] = ((ValueVector) column).formatted(rows);
            }
        }
    }

    TextVector[] columns() {
        return columns;
    }

    /** How many lines a row takes. */
    int lines(int row) {
        return lineBreaks == null ? 1 : 1 + lineBreaks[row];
    }

    private TextVector unambiguous(TextVector text) {
        boolean misread = false;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            long slice = text.slice(row);
            misread |= needsQuotes(text.bytes(), slice);
            if ((slice & Slice.PLAIN) == 0 && !Slice.isPlain(text.bytes(), slice, (byte) '\n')) {
                lineBreaks = lineBreaks == null ? new int[rows.batchSize()] : lineBreaks;
                lineBreaks[row] += StringUtils.countMatches(text.string(row), '\n');
            }
        }
        return misread ? quoted(text) : text;
    }

    /** Without them, empty text is NULL, and a line of a backslash and a dot ends the data. */
    private static boolean needsQuotes(byte[] bytes, long slice) {
        int length = Slice.length(slice);
        return length == 0
                ? !Slice.isNull(slice)
                : length == 2 && bytes[Slice.start(slice)] == '\\' && bytes[Slice.start(slice) + 1] == '.';
    }

    private TextVector quoted(TextVector text) {
        TextBuilder out = new TextBuilder(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (needsQuotes(text.bytes(), text.slice(row))) {
                out.append('"' + text.string(row) + '"');
                // The encoder then copies it as it is.
                out.end(row, Slice.PLAIN);
            } else {
                out.set(row, text, row);
            }
        }
        return out.build();
    }

    private TextVector hexadecimal(TextVector text) {
        TextBuilder out = new TextBuilder(rows.batchSize());
        Selection present = text.notNull(rows);
        for (int i = 0; i < present.count(); i++) {
            out.set(present.row(i), "\\x" + text.string(present.row(i)));
        }
        return out.build();
    }

    private TextVector spelled(NumberVector numbers, boolean whole) {
        TextVector written = numbers.written();
        return written != null && isPlainNumbers(written, whole)
                ? written
                : (whole ? withoutPlaces(numbers) : numbers).formatted(rows);
    }

    /** Whether text that has been read as numbers has only digits, minus signs and, unless {@code whole}, points. */
    private boolean isPlainNumbers(TextVector text, boolean whole) {
        long point = (whole ? '-' : '.') * Words.ONES;
        long others = 0;
        for (int i = 0; i < rows.count(); i++) {
            long slice = text.slice(rows.row(i));
            for (int at = Slice.start(slice), end = Slice.end(slice); at < end; at += Long.BYTES) {
                long word = Words.get(text.bytes(), at);
                long signs = Words.equalBytes(word, '-' * Words.ONES) | Words.equalBytes(word, point);
                others |= (Words.aboveNine(word ^ ('0' * Words.ONES)) & ~signs)
                        << (8 * Math.max(0, at + Long.BYTES - end));
            }
        }
        return others == 0;
    }

    private NumberVector withoutPlaces(NumberVector numbers) {
        NumberVector whole = new NumberVector(rows.batchSize());
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            if (numbers.isSmall(row) && numbers.scale(row) == 0) {
                whole.copy(row, numbers, row);
            } else if (!numbers.isNull(row)) {
                whole.set(row, numbers.decimal(row).longValueExact(), 0);
            }
        }
        return whole;
    }

    private TimeVector days(TimeVector times) {
        TimeVector days = new TimeVector(rows.batchSize(), Type.DATE);
        for (int i = 0; i < rows.count(); i++) {
            days.copy(rows.row(i), times, rows.row(i));
        }
        return days;
    }
}
