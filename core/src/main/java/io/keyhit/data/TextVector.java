package io.keyhit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * UTF-8 text as a view of one field of some records in a buffer. Columns that were read together share their arrays,
 * which lets a writer copy neighbouring fields in one go.
 */
public final class TextVector extends Vector {
    private final byte[] bytes;
    private final long[] slices;
    private final int[] records;
    private final int field;
    private final byte separator;

    /** The length of the buffer's content if that is nothing but values, else -1. */
    private final int packedBytes;

    /**
     * Row {@code r} is the {@link Slice} at {@code slices[records[r] + field]}. The buffer has {@link Words#SLACK}, and
     * the slices' flags refer to {@code separator}.
     */
    public TextVector(byte[] bytes, long[] slices, int[] records, int field, byte separator) {
        this(bytes, slices, records, field, separator, -1);
    }

    TextVector(byte[] bytes, long[] slices, int[] records, int field, byte separator, int packedBytes) {
        this.packedBytes = packedBytes;
        this.bytes = bytes;
        this.slices = slices;
        this.records = records;
        this.field = field;
        this.separator = separator;
    }

    /** A column on its own, with one slice a row. */
    public TextVector(byte[] bytes, long[] slices) {
        this(bytes, slices, Selection.identity(slices.length), 0, (byte) ',');
    }

    /** A vector of one row. It is looked at here, so that a writer need not do so for each row that repeats it. */
    public static TextVector of(@Nullable String value) {
        TextBuilder text = new TextBuilder(1);
        if (value != null) {
            text.append(value);
            boolean plain = Slice.isPlain(text.reserve(0), Slice.of(0, text.length()), (byte) ',');
            text.end(0, plain ? Slice.PLAIN : 0);
        }
        return text.build();
    }

    public byte[] bytes() {
        return bytes;
    }

    public long slice(int row) {
        return slices[records[row] + field];
    }

    /** A view of the slices of all fields of the records. */
    public long[] slices() {
        return slices;
    }

    /** Where a row's slice is among those. The fields that {@linkplain #follows follow} come next. */
    public int position(int row) {
        return records[row] + field;
    }

    public byte separator() {
        return separator;
    }

    /** A copy of the value; empty for NULL. */
    public String string(int row) {
        long slice = slice(row);
        return new String(bytes, Slice.start(slice), Slice.length(slice), UTF_8);
    }

    /** {@linkplain Words#copy Copies} a value to a buffer that has room, and returns the position after it. */
    public int write(int row, byte[] out, int at) {
        long slice = slice(row);
        Words.copy(bytes, Slice.start(slice), out, at, Slice.length(slice));
        return at + Slice.length(slice);
    }

    /** The bytes of the selected values together. */
    public long length(Selection rows) {
        long length = 0;
        for (int i = 0; i < rows.count(); i++) {
            length += Slice.length(slice(rows.row(i)));
        }
        return length;
    }

    /**
     * Whether it is quick to see that the selected values are all {@linkplain Slice#PLAIN plain} for a separator. One look at
     * a buffer of short values costs much less than a look at each.
     */
    public boolean isAllPlain(Selection rows, byte separator) {
        return packedBytes >= 0
                && packedBytes <= Math.min(Limits.ROW_BYTES, 64L * rows.count())
                && Slice.isPlain(bytes, Slice.of(0, packedBytes), separator);
    }

    /** Whether this is the field after {@code previous} in the same records. */
    public boolean follows(TextVector previous) {
        return sharesRecords(previous) && field == previous.field + 1;
    }

    @SuppressWarnings("ReferenceEquality") // Vectors of one chunk share these very arrays.
    boolean sharesRecords(TextVector other) {
        return slices == other.slices && records == other.records;
    }

    /** This column's view of the rows that {@code taken} took from a column with the same records. */
    TextVector takeLike(TextVector taken) {
        return new TextVector(bytes, slices, taken.records, field, separator, packedBytes);
    }

    @Override
    public boolean isNull(int row) {
        return Slice.isNull(slice(row));
    }

    @Override
    public Selection notNull(Selection rows) {
        long flags = 0;
        for (int i = 0; i < rows.count(); i++) {
            flags |= slice(rows.row(i));
        }
        return Slice.isNull(flags) ? rows.where(row -> !isNull(row)) : rows;
    }

    @Override
    public TextVector text(Selection rows) {
        return this;
    }

    @Override
    public TextVector take(int[] rows, int count) {
        int[] taken = new int[count];
        for (int i = 0; i < count; i++) {
            taken[i] = records[rows[i]];
        }
        return new TextVector(bytes, slices, taken, field, separator, packedBytes);
    }

    /** By code point, which is the order of UTF-8's bytes. */
    @Override
    public int compare(int row, Vector other, int otherRow) {
        TextVector that = (TextVector) other;
        long left = slice(row);
        long right = that.slice(otherRow);
        int common = Math.min(Slice.length(left), Slice.length(right));
        for (int at = 0; at < common; at += 8) {
            long a = Words.get(bytes, Slice.start(left) + at);
            long b = Words.get(that.bytes, Slice.start(right) + at);
            int shift = Long.numberOfTrailingZeros(a ^ b) & ~7;
            if (a != b && at + (shift >> 3) < common) {
                return (int) (a >>> shift & 0xFF) - (int) (b >>> shift & 0xFF);
            }
        }
        return Slice.length(left) - Slice.length(right);
    }
}
