package io.keyhit.formats.xlsx;

import io.keyhit.data.TextBuilder;
import java.util.Arrays;
import java.util.BitSet;

/** The strings that cells refer to by their index, each as a field of CSV. */
final class SharedStrings {
    private final TextBuilder fields = new TextBuilder(0);
    private final BitSet blank = new BitSet();
    private int[] starts = new int[64];
    private int size;

    void add(String text) {
        blank.set(size, text.isBlank());
        SheetLines.appendField(text, fields);
        if (++size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
        }
        starts[size] = fields.position();
    }

    int size() {
        return size;
    }

    boolean isEmpty(int index) {
        return starts[index] == starts[index + 1];
    }

    boolean isBlank(int index) {
        return blank.get(index);
    }

    void append(int index, TextBuilder out) {
        out.append(fields.reserve(0), starts[index], starts[index + 1] - starts[index]);
    }
}
