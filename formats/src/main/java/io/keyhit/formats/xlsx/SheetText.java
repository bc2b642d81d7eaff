package io.keyhit.formats.xlsx;

import io.keyhit.data.TextBuilder;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.job.FileOptions;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A sheet as CSV, with a blank line for each empty row, and without the empty columns to the left of its table. */
final class SheetText extends InputStream {
    private static final int HEAD_LINES = 100;
    private static final int HEAD_BYTES = 1 << 20;

    private final String file;
    private final SheetLines lines;
    private final FileOptions options;
    private final Deque<SheetLines.Line> head = new ArrayDeque<>();
    private final TextBuilder text = new TextBuilder(0);
    /** For the line after each row with a line break in it, by how much lines are ahead of rows from there on. */
    private final NavigableMap<Long, Long> shifts = new ConcurrentSkipListMap<>();

    private int taken;
    private int row;
    private long breaks;
    private int margin;
    private int tableRow;
    private int lastColumn;
    private boolean begun;
    private boolean ended;

    /** Takes over the lines. */
    SheetText(String file, SheetLines lines, FileOptions options) {
        this.file = file;
        this.lines = lines;
        this.options = options;
    }

    /** The sheet's row of a line on which a row starts. Any thread may call it. */
    long rowOf(long line) {
        Map.Entry<Long, Long> shift = shifts.floorEntry(line);
        return shift == null ? line : line - shift.getValue();
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) {
        if (taken == text.position() && !nextLine()) {
            return -1;
        }
        int count = Math.min(length, text.position() - taken);
        System.arraycopy(text.reserve(0), taken, into, at, count);
        taken += count;
        return count;
    }

    private boolean nextLine() {
        if (!begun) {
            begun = true;
            survey();
        }
        boolean isHead = !head.isEmpty();
        SheetLines.Line line = isHead ? head.remove() : take();
        if (line == null) {
            return false;
        }
        text.discard();
        taken = 0;
        append(line);
        // As in a sheet that is saved as CSV, by whose first rows titles are told from the header.
        repeat(',', isHead && options.columns() == null ? lastColumn - Math.max(margin, line.lastColumn()) : 0);
        text.appendAscii('\n');
        return true;
    }

    private SheetLines.@Nullable Line take() {
        SheetLines.Line line = ended ? null : lines.next();
        ended = line == null;
        return line;
    }

    private void survey() {
        for (int bytes = 0; head.size() < HEAD_LINES && bytes < HEAD_BYTES && !ended; ) {
            SheetLines.Line line = take();
            if (line != null) {
                head.add(line);
                bytes += line.fields().length;
            }
        }
        List<SheetLines.Line> read =
                head.stream().filter(line -> line.row() > options.skipRows()).toList();
        tableRow = read.stream()
                .filter(line -> line.lastColumn() > line.firstColumn())
                .mapToInt(SheetLines.Line::row)
                .findFirst()
                .orElse(0);
        lastColumn = read.stream().mapToInt(SheetLines.Line::lastColumn).max().orElse(0);
        int leftmost = read.stream()
                .filter(line -> line.row() >= tableRow)
                .mapToInt(SheetLines.Line::firstColumn)
                .min()
                .orElse(0);
        // Without a header, only a table that would otherwise be too wide is known to start further right.
        List<String> names = options.columns();
        margin = names == null ? leftmost : Math.max(0, Math.min(leftmost, lastColumn + 1 - names.size()));
    }

    private void append(SheetLines.Line line) {
        boolean isSkipped = line.row() <= options.skipRows();
        if (line.firstColumn() < margin && line.row() >= tableRow && !isSkipped) {
            throw KeyhitException.data(Place.line(file, line.row()).description() + ": the cell "
                    + SheetLines.cell(line.firstColumn(), line.row())
                    + " is to the left of the table. Clear it, or name its column in the header.");
        }
        repeat('\n', line.row() - row - 1);
        repeat(',', line.firstColumn() - margin);
        row = line.row();
        byte[] fields = line.fields();
        long before = breaks;
        for (int at = 0; at < fields.length; at++) {
            if (fields[at] == '\n' || (fields[at] == '\r' && fields[at + 1] != '\n')) {
                // What is passed over is counted in lines, so each such row must be one.
                fields[at] = isSkipped ? (byte) ' ' : fields[at];
                breaks += isSkipped ? 0 : 1;
            } else if (fields[at] == '\r' && isSkipped) {
                fields[at] = ' ';
            }
        }
        if (breaks > before) {
            shifts.put(row + breaks + 1, breaks);
        }
        System.arraycopy(fields, 0, text.reserve(fields.length), text.position(), fields.length);
        text.moveTo(text.position() + fields.length);
    }

    private void repeat(char character, int count) {
        for (int i = 0; i < count; i++) {
            text.appendAscii(character);
        }
    }

    @Override
    public void close() {
        lines.close();
    }
}
