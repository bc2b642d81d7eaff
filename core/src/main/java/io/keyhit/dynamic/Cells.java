package io.keyhit.dynamic;

import io.keyhit.data.Selection;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Words;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.Keys;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view of one row of a dynamic cache. Such a row is a <em>cell</em> for each stored column. A changed
 * row is put together from the cells of others, so nothing here knows a type.
 *
 * <p>A cell starts with its size, and that is all of a NULL. The lengths of its key and its text follow, then those two,
 * then its parsed value if it has one. The key is what it is compared by; without one, its text is.
 */
final class Cells {

    private static final int NULL_BYTES = Integer.BYTES;
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    private final int[] starts;
    private byte[] bytes = {};

    /** Rows in one buffer, with where each starts. */
    record Block(byte[] bytes, int[] starts) {
        /** The start of a row that is not there. */
        static final int NONE = -1;
    }

    Cells(int width) {
        this.starts = new int[width + 1];
    }

    /** Encodes some rows. A column that is null is NULL in all of them, and {@code compared} is null for one that is compared as text. */
    static Block encode(@Nullable Vector[] columns, List<Type> types, @Nullable Vector[] compared, Selection rows) {
        Column[] parts = new Column[columns.length];
        long size = 0;
        for (int place = 0; place < columns.length; place++) {
            parts[place] = Column.of(columns[place], types.get(place), compared[place], rows);
            size += parts[place].mostBytes(rows);
        }
        byte[] out = Words.allocate(size);
        int[] starts = new int[rows.batchSize()];
        for (int i = 0, at = 0; i < rows.count(); i++) {
            starts[rows.row(i)] = at;
            for (Column part : parts) {
                at = part.write(rows.row(i), i, out, at);
            }
        }
        return new Block(out, starts);
    }

    /** What the cells of one column are made of. Without text they are all NULL. */
    private record Column(
            @Nullable TextVector text,
            @Nullable Keys keys,
            @Nullable TextVector parsed) {
        static Column of(@Nullable Vector values, Type type, @Nullable Vector compared, Selection rows) {
            if (values == null) {
                return new Column(null, null, null);
            }
            return new Column(
                    values.text(rows),
                    compared == null ? null : KeyEncoder.encode(new Vector[] {compared}, rows),
                    type.isText() ? null : ValueVector.stored(new Vector[] {values}, values.notNull(rows)));
        }

        long mostBytes(Selection rows) {
            return (long) HEADER_BYTES * rows.count()
                    + (text == null ? 0 : text.length(rows))
                    + (keys == null ? 0 : keys.mostBytes())
                    + (parsed == null ? 0 : parsed.length(rows));
        }

        /** Writes the cell of a row, whose key has that index, and returns the position after it. */
        int write(int row, int index, byte[] out, int start) {
            if (text == null || (parsed == null ? text : parsed).isNull(row)) {
                Words.putInt(out, start, NULL_BYTES);
                return start + NULL_BYTES;
            }
            int textStart = keys == null ? start + HEADER_BYTES : keys.write(index, out, start + HEADER_BYTES);
            int textEnd = text.write(row, out, textStart);
            int end = parsed == null ? textEnd : parsed.write(row, out, textEnd);
            Words.putInt(out, start, end - start);
            Words.putInt(out, start + Integer.BYTES, textStart - start - HEADER_BYTES);
            Words.putInt(out, start + 2 * Integer.BYTES, textEnd - textStart);
            return end;
        }
    }

    /** One column of some rows, by row. A row that is not there is NULL. */
    static Vector decode(Block rows, int place, Type type) {
        int count = rows.starts().length;
        byte[] bytes = rows.bytes();
        TextBuilder text = new TextBuilder(count);
        ValueVector values = type.isText() ? null : type.newVector(count);
        for (int row = 0; row < count; row++) {
            int at = rows.starts()[row];
            for (int skipped = 0; at != Block.NONE && skipped < place; skipped++) {
                at += Words.getInt(bytes, at);
            }
            if (at != Block.NONE && Words.getInt(bytes, at) != NULL_BYTES) {
                int start = at + HEADER_BYTES + Words.getInt(bytes, at + Integer.BYTES);
                int length = Words.getInt(bytes, at + 2 * Integer.BYTES);
                text.append(bytes, start, length);
                text.end(row);
                if (values != null) {
                    values.restore(row, bytes, start + length);
                }
            }
        }
        if (values == null) {
            return text.build();
        }
        values.setWritten(text.build());
        return values;
    }

    /** Makes this a view of a row. */
    Cells of(Block block, int row) {
        return of(block.bytes(), block.starts()[row]);
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    Cells of(byte[] buffer, int start) {
        if (bytes != buffer) {
            bytes = buffer;
        }
        starts[0] = start;
        for (int place = 1; place < starts.length; place++) {
            starts[place] = starts[place - 1] + Words.getInt(buffer, starts[place - 1]);
        }
        return this;
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return starts[0];
    }

    int size() {
        return starts[starts.length - 1] - starts[0];
    }

    private int size(int place) {
        return starts[place + 1] - starts[place];
    }

    boolean isNull(int place) {
        return size(place) == NULL_BYTES;
    }

    /** Whether {@link #compare} would give 0 for the cells at one place. */
    boolean isSame(int place, Cells other) {
        if (isNull(place) || other.isNull(place)) {
            return isNull(place) && other.isNull(place);
        }
        int length = comparedLength(place);
        return length == other.comparedLength(place)
                && Words.same(
                        bytes, starts[place] + HEADER_BYTES, other.bytes, other.starts[place] + HEADER_BYTES, length);
    }

    /** Orders two cells, which must be of one kind. NULL is the lowest. */
    int compare(int place, Cells other, int otherPlace) {
        if (isNull(place) || other.isNull(otherPlace)) {
            return Boolean.compare(other.isNull(otherPlace), isNull(place));
        }
        int from = starts[place] + HEADER_BYTES;
        int otherFrom = other.starts[otherPlace] + HEADER_BYTES;
        return Arrays.compareUnsigned(
                bytes,
                from,
                from + comparedLength(place),
                other.bytes,
                otherFrom,
                otherFrom + other.comparedLength(otherPlace));
    }

    private int comparedLength(int place) {
        int key = Words.getInt(bytes, starts[place] + Integer.BYTES);
        return key > 0 ? key : Words.getInt(bytes, starts[place] + 2 * Integer.BYTES);
    }

    /** A cell for a message. */
    String describe(int place) {
        return decode(CopiedRows.of(this), place, Type.TEXT).describe(0);
    }

    /** Makes this a new row, with each cell from the view at its place. It must never have been a view of another's. */
    Cells compose(Cells[] sources) {
        for (int place = 0; place < sources.length; place++) {
            starts[place + 1] = starts[place] + sources[place].size(place);
        }
        if (bytes.length < size() + Words.SLACK) {
            bytes = Words.allocate(2L * size());
        }
        for (int place = 0; place < sources.length; place++) {
            Cells source = sources[place];
            Words.copyCached(source.bytes, source.starts[place], bytes, starts[place], size(place));
        }
        return this;
    }
}
