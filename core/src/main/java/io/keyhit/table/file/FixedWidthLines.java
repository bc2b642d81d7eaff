package io.keyhit.table.file;

import io.keyhit.data.Batch;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.FileOptions;
import io.keyhit.job.Text;
import io.keyhit.value.Schema;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes each value padded with spaces to its column's width. Nothing is cut. */
final class FixedWidthLines implements TextTarget.Lines {
    private final String file;
    private final List<FileOptions.Width> widths;
    private final int[] positions;

    FixedWidthLines(String file, Schema columns, List<FileOptions.Width> widths) {
        this.file = file;
        this.widths = widths;
        this.positions = new int[widths.size()];
        Set<Integer> named = new HashSet<>();
        for (int i = 0; i < positions.length; i++) {
            Text column = widths.get(i).column();
            positions[i] = columns.require(column.value(), "the rows for " + file, column.place());
            named.add(positions[i]);
        }
        for (int position = 0; position < columns.size(); position++) {
            if (!named.contains(position)) {
                throw widths.get(0)
                        .column()
                        .place()
                        .mistake("widths has no width for the column "
                                + columns.column(position).name() + " of " + file
                                + ". Add one, or leave the column out with columns.");
            }
        }
    }

    /** A line of the columns' names. */
    String header() {
        StringBuilder line = new StringBuilder();
        for (FileOptions.Width width : widths) {
            String name = width.column().value();
            int padding = width.characters() - name.codePointCount(0, name.length());
            if (padding < 0) {
                throw width.column()
                        .place()
                        .mistake("the name " + name + " is longer than its width, so the header cannot hold it.");
            }
            line.append(name).append(" ".repeat(padding));
        }
        return line + "\n";
    }

    @Override
    public void append(Batch batch, TextVector[] texts, int row, TextBuilder out) {
        for (int i = 0; i < positions.length; i++) {
            TextVector text = texts[positions[i]];
            byte[] bytes = text.bytes();
            int padding = widths.get(i).characters();
            boolean breaks = false;
            for (int at = Slice.start(text.slice(row)), end = Slice.end(text.slice(row)); at < end; at++) {
                padding -= (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
                breaks |= Dialect.isLineBreak(bytes[at]);
            }
            if (padding < 0 || breaks) {
                throw KeyhitException.data(batch.origin().place(row) + ": column "
                        + widths.get(i).column() + " holds " + text.describe(row) + ", "
                        + (breaks
                                ? "whose line break the fixed-width file " + file
                                        + " cannot hold. Replace it in a derive step."
                                : "which is longer than its width of "
                                        + widths.get(i).characters() + " in " + file
                                        + ". Widen the column, or shorten the value in a derive step."));
            }
            out.append(text, row);
            Arrays.fill(out.reserve(padding), out.position(), out.position() + padding, (byte) ' ');
            out.moveTo(out.position() + padding);
        }
    }
}
