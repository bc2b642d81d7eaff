package io.keyhit.spark.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.data.Words;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as bytes, for a shuffle or for the driver. A parcel is its tag, its count of rows, the place that they come
 * from, and then each row: its number, its columns, and the columns that it was read with. A field is a byte of flags,
 * then a stored value, a text after its length, both or neither.
 *
 * @param tag tells its parcels from those of others in the same shuffle
 * @param read the types of the columns as they were read, or none if no row can be rejected
 */
public record Parcels(int tag, List<Type> columns, List<Type> read) implements Serializable {
    private static final int VALUE = 1;
    private static final int TEXT = 2;
    private static final int COUNT_AT = 1;
    private static final int PLACE_AT = COUNT_AT + Integer.BYTES;

    public boolean made(byte[] parcel) {
        return parcel[0] == tag;
    }

    /** Starts a parcel of rows that messages say are from a place. */
    public Packer pack(String place) {
        return new Packer(place);
    }

    /** One parcel that is being filled. */
    public final class Packer {
        private final TextBuilder out = new TextBuilder(0);
        private int count;

        private Packer(String place) {
            out.appendAscii((char) tag);
            appendInt(0);
            appendInt(place.getBytes(UTF_8).length);
            out.append(place);
        }

        public void add(Batch batch, int row) {
            Origin origin = batch.origin();
            Words.put(out.reserve(Long.BYTES), out.position(), origin.rowNumber(row));
            out.moveTo(out.position() + Long.BYTES);
            for (int i = 0; i < columns.size(); i++) {
                append(batch.column(i), row);
            }
            for (int i = 0; i < read.size(); i++) {
                append(origin.columns()[i], origin.readRow(row));
            }
            count++;
        }

        private void append(Vector column, int row) {
            TextVector text = column instanceof ValueVector values ? values.written() : (TextVector) column;
            boolean hasValue = column instanceof ValueVector && !column.isNull(row);
            boolean hasText = text != null && !text.isNull(row);
            out.appendAscii((char) ((hasValue ? VALUE : 0) | (hasText ? TEXT : 0)));
            if (hasValue) {
                ((ValueVector) column).store(row, out);
            }
            if (text != null && hasText) {
                appendInt(Slice.length(text.slice(row)));
                out.append(text, row);
            }
        }

        private void appendInt(int value) {
            Words.putInt(out.reserve(Integer.BYTES), out.position(), value);
            out.moveTo(out.position() + Integer.BYTES);
        }

        public int bytes() {
            return out.position();
        }

        public byte[] finish() {
            byte[] parcel = Arrays.copyOf(out.reserve(0), out.position() + Words.SLACK);
            Words.putInt(parcel, COUNT_AT, count);
            return parcel;
        }
    }

    /** The batch's text is a view of the parcel. */
    public Batch unpack(byte[] parcel) {
        int count = Words.getInt(parcel, COUNT_AT);
        int length = Words.getInt(parcel, PLACE_AT);
        int at = PLACE_AT + Integer.BYTES;
        String place = new String(parcel, at, length, UTF_8);
        at += length;
        Field[] fields = Stream.concat(columns.stream(), read.stream())
                .map(type -> new Field(type, parcel, count))
                .toArray(Field[]::new);
        long[] numbers = new long[count];
        for (int row = 0; row < count; row++) {
            numbers[row] = Words.get(parcel, at);
            at += Long.BYTES;
            for (Field field : fields) {
                at = field.restore(row, at);
            }
        }
        Vector[] vectors = Stream.of(fields).map(Field::vector).toArray(Vector[]::new);
        Vector[] asRead = Arrays.copyOfRange(vectors, columns.size(), vectors.length);
        return new Batch(
                Arrays.copyOf(vectors, columns.size()),
                Selection.all(count),
                new Origin(asRead, row -> numbers[row], row -> place),
                true);
    }

    private static final class Field {
        private final byte[] parcel;
        private final long[] slices;
        private final @Nullable ValueVector values;

        Field(Type type, byte[] parcel, int count) {
            this.parcel = parcel;
            this.slices = new long[count];
            this.values = type.isText() ? null : type.newVector(count);
        }

        int restore(int row, int start) {
            int flags = parcel[start];
            int at = values != null && (flags & VALUE) != 0 ? values.restore(row, parcel, start + 1) : start + 1;
            if ((flags & TEXT) == 0) {
                slices[row] = Slice.NULL;
                return at;
            }
            slices[row] = Slice.of(at + Integer.BYTES, Words.getInt(parcel, at));
            return Slice.end(slices[row]);
        }

        Vector vector() {
            TextVector text = new TextVector(parcel, slices);
            if (values == null) {
                return text;
            }
            Selection all = Selection.all(slices.length);
            Selection spelled = text.notNull(all);
            if (!spelled.isEmpty()) {
                Selection computed = values.notNull(all.where(text::isNull));
                values.setWritten(
                        computed.isEmpty()
                                ? text
                                : (TextVector) Vectors.merge(
                                        Type.TEXT, List.of(text, values), List.of(spelled, computed), slices.length));
            }
            return values;
        }
    }
}
