package io.keyhit.index;

import io.keyhit.data.TextBuilder;
import io.keyhit.data.ValueVector;
import java.util.Arrays;

/** Copies stored rows as they lie. Each thread has its own. */
final class RowCopier {
    private final Pages pages;
    private final int width;
    /** Somewhere to read parsed values into, which is the only way to learn their length. */
    private final ValueVector[] values;

    RowCopier(RowStore store) {
        this.pages = store.pages();
        this.width = store.types().length;
        this.values = new ValueVector[store.typedFields().length];
        Arrays.setAll(values, i -> store.types()[store.typedFields()[i]].newVector(1));
    }

    /** Appends the row at an address, after its {@linkplain Lengths length}. */
    void appendSized(long address, TextBuilder out) {
        byte[] page = pages.page(address);
        int start = pages.offset(address);
        int at = start;
        int text = 0;
        for (int field = 0; field < width; field++) {
            int header = Lengths.read(page, at);
            at += Lengths.size(header);
            text += (header >>> 1) + 1;
        }
        at += text;
        for (ValueVector value : values) {
            at = value.restore(0, page, at);
        }
        out.moveTo(Lengths.write(out.reserve(Integer.BYTES), out.position(), at - start));
        out.append(page, start, at - start);
    }
}
