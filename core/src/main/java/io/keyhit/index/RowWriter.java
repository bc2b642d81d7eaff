package io.keyhit.index;

import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import org.jspecify.annotations.Nullable;

/** Stores rows of one batch in the layout that {@link RowStore} describes. */
final class RowWriter {

    private final TextVector[] texts;
    private final @Nullable TextVector parsedValues;

    private final int[] headers;
    private int rows;
    private long bytes;
    private int longest;

    RowWriter(TextVector[] texts, @Nullable TextVector parsedValues) {
        this.texts = texts;
        this.parsedValues = parsedValues;

        this.headers = new int[texts.length];
    }

    /** Stores a row after the key of that index, and returns the key's address. */
    long store(Keys keys, int key, int row, Pages.Appender appender) {
        long keyAddress = keys.store(key, measure(row), appender);
        long address = StoredKeys.after(appender.pages(), keyAddress);
        write(row, appender.pages().page(address), appender.pages().offset(address));
        return keyAddress;
    }

    /** Appends a row, without a key. */
    void append(int row, TextBuilder out) {
        int size = measure(row);
        write(row, out.reserve(size), out.position());
        out.moveTo(out.position() + size);
    }

    /** Makes a row's headers, and returns its size. */
    private int measure(int row) {
        int size = parsedValues == null ? 0 : Slice.length(parsedValues.slice(row));
        for (int field = 0; field < texts.length; field++) {
            TextVector text = texts[field];
            long slice = text.slice(row);
            boolean plain = ((slice & Slice.PLAIN) != 0 && text.separator() == ',')
                    || Slice.isPlain(text.bytes(), slice, (byte) ',');
            headers[field] = 2 * Slice.length(slice)
                    + ((plain && (Slice.length(slice) > 0 || Slice.isNull(slice))) ? 0 : RowStore.UNUSUAL);
            size = Math.addExact(size, Lengths.size(headers[field]) + Slice.length(slice) + 1);
        }
        rows++;
        bytes += size;
        longest = Math.max(longest, size);
        return size;
    }

    private void write(int row, byte[] page, int start) {
        int at = start;
        for (int header : headers) {
            at = Lengths.write(page, at, header);
        }
        for (TextVector text : texts) {
            at = text.write(row, page, at);
            page[at++] = ',';
        }
        if (parsedValues != null) {
            parsedValues.write(row, page, at);
        }
    }

    int rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    int longest() {
        return longest;
    }
}
