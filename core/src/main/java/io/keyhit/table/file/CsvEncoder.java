package io.keyhit.table.file;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Words;
import java.util.ArrayList;
import java.util.List;

/** Writes rows as CSV into a buffer that is used again. Neighbouring fields that need no quotes go in one copy. */
public final class CsvEncoder {
    private final byte delimiter;
    private final boolean guardsBlankRows;
    private byte[] buffer = new byte[Words.SLACK];
    private int size;
    private int lastRowStart;

    /**
     * Columns that were read side by side.
     *
     * @param copyable the flag of the last one's slice that says that all can be copied as they lie
     * @param allPlain whether it is one column, all of whose values can be
     */
    private record Run(TextVector first, int width, long copyable, long plain, boolean allPlain) {}

    CsvEncoder(byte delimiter) {
        this(delimiter, true);
    }

    /** @param guardsBlankRows whether the reader would skip a line of blanks and delimiters */
    public CsvEncoder(byte delimiter, boolean guardsBlankRows) {
        this.guardsBlankRows = guardsBlankRows;
        this.delimiter = delimiter;
    }

    public byte[] buffer() {
        return buffer;
    }

    public int size() {
        return size;
    }

    /** The length of the row appended last, without its line break. */
    int lastRowBytes() {
        return size - lastRowStart - 1;
    }

    public void clear() {
        size = 0;
    }

    /** Appends the selected rows from index {@code from} until {@code limit} bytes are held. Returns the next index. */
    public int append(TextVector[] columns, Selection rows, int from, int limit) {
        Run[] runs = runs(columns, rows);
        int index = from;
        while (index < rows.count() && size < limit) {
            lastRowStart = size;
            appendRow(runs, rows.row(index++));
        }
        return index;
    }

    private Run[] runs(TextVector[] columns, Selection rows) {
        List<Run> runs = new ArrayList<>();
        for (int first = 0, end = 1; first < columns.length; first = end++) {
            while (end < columns.length && columns[end].follows(columns[end - 1])) {
                end++;
            }
            boolean flagsApply = columns[first].separator() == delimiter;
            long copyable = !flagsApply ? 0 : end - first == 1 ? Slice.PLAIN : Slice.JOINED;
            boolean allPlain = end - first == 1 && columns[first].isAllPlain(rows, delimiter);
            runs.add(new Run(columns[first], end - first, copyable, flagsApply ? Slice.PLAIN : 0, allPlain));
        }
        return runs.toArray(new Run[0]);
    }

    private void appendRow(Run[] runs, int row) {
        int rowStart = size;
        int at = rowStart;
        for (Run run : runs) {
            long[] slices = run.first().slices();
            int first = run.first().position(row);
            long last = slices[first + run.width() - 1];
            if (run.allPlain() || (last & run.copyable()) != 0) {
                int start = Slice.start(slices[first]);
                at = copy(run.first().bytes(), start, Slice.end(last) - start, at);
            } else {
                at = appendFields(run.first().bytes(), slices, first, first + run.width(), run.plain(), at);
            }
        }
        buffer[at - 1] = '\n';
        size = at;
        if ((buffer[rowStart] <= ' ' || buffer[rowStart] == delimiter) && guardsBlankRows) {
            keepFromBeingBlank(rowStart);
        }
    }

    private int appendFields(byte[] bytes, long[] slices, int from, int to, long plain, int position) {
        int at = position;
        for (int field = from; field < to; field++) {
            long slice = slices[field];
            if ((slice & plain) != 0 || Slice.isPlain(bytes, slice, delimiter)) {
                at = copy(bytes, Slice.start(slice), Slice.length(slice), at);
            } else {
                at = quote(bytes, slice, at);
            }
        }
        return at;
    }

    /** Appends bytes and a delimiter. */
    private int copy(byte[] bytes, int start, int length, int at) {
        byte[] out = room(at, length);
        Words.copyCached(bytes, start, out, at, length);
        out[at + length] = delimiter;
        return at + length + 1;
    }

    private int quote(byte[] bytes, long slice, int position) {
        byte[] out = room(position, 2 * Slice.length(slice));
        int at = position;
        out[at++] = '"';
        for (int from = Slice.start(slice), end = Slice.end(slice); from < end; from++) {
            if (bytes[from] == '"') {
                out[at++] = '"';
            }
            out[at++] = bytes[from];
        }
        out[at++] = '"';
        out[at++] = delimiter;
        return at;
    }

    /** A reader skips a line of blanks and delimiters, so such a row has its first field quoted. */
    private void keepFromBeingBlank(int rowStart) {
        int firstEnd = size - 1;
        for (int at = size - 2; at >= rowStart; at--) {
            if (buffer[at] == delimiter) {
                firstEnd = at;
            } else if (!Slice.isBlank(buffer[at])) {
                return;
            }
        }
        byte[] out = room(size, 2);
        System.arraycopy(out, firstEnd, out, firstEnd + 2, size - firstEnd);
        System.arraycopy(out, rowStart, out, rowStart + 1, firstEnd - rowStart);
        out[rowStart] = '"';
        out[firstEnd + 1] = '"';
        size += 2;
    }

    private byte[] room(int at, int length) {
        if (length > buffer.length - Words.SLACK - at) {
            buffer = Words.ensure(buffer, (long) at + length);
        }
        return buffer;
    }
}
