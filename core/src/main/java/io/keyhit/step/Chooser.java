package io.keyhit.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextBuilder;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.KeyPart;
import io.keyhit.index.Keys;
import java.util.Arrays;
import java.util.List;

/**
 * {@code FIRST}, {@code LAST}, {@code LAST_VALUE}, {@code MIN} and {@code MAX}: keeps one of each group's values, as it was spelled. For
 * the last two, a second column holds the value in the type that orders it.
 */
public final class Chooser implements Accumulator {
    public enum Choice {
        FIRST,
        LAST,
        LAST_VALUE,
        MIN,
        MAX
    }

    private static final int BYTES_A_GROUP = 112;
    /** Stands for a NULL that is kept, and is told from empty text by its identity. */
    private static final byte[] NONE = {};

    private final Choice choice;
    private final Type type;

    /** Each group's value: its text and, if the type is not text, its stored form. */
    private byte[][] texts = {};

    private byte[][] values = {};
    private byte[][] keys = {};

    public Chooser(Choice choice, Type type) {
        this.choice = choice;
        this.type = type;
    }

    @Override
    public boolean takesNull() {
        return choice == Choice.LAST_VALUE;
    }

    @Override
    public Update prepare(Vector[] columns, Selection selected) {
        boolean ordered = choice == Choice.MIN || choice == Choice.MAX;
        Selection rows = ordered ? columns[1].notNull(selected) : selected;
        Keys order = ordered
                ? KeyEncoder.encode(new Vector[] {columns[1]}, List.of(new KeyPart(choice == Choice.MAX, false)), rows)
                : null;
        TextVector text = columns[0].text(rows);
        return groupOfRow -> {
            TextBuilder scratch = new TextBuilder(0);
            long growth = 0;
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.row(i);
                int group = groupOfRow[row];
                if (texts[group] == null
                        || choice == Choice.LAST
                        || choice == Choice.LAST_VALUE
                        || (order != null && order.isBefore(i, keys[group]))) {
                    growth -= keptBytes(group);
                    keep(group, columns[0], text, row, scratch);
                    keys[group] = order == null ? keys[group] : order.copy(i);
                    growth += keptBytes(group);
                }
            }
            return growth;
        };
    }

    private long keptBytes(int group) {
        return texts[group] == null ? 0 : (long) texts[group].length + (keys[group] == null ? 0 : keys[group].length);
    }

    private void keep(int group, Vector column, TextVector text, int row, TextBuilder scratch) {
        if (column.isNull(row)) {
            texts[group] = NONE;
            return;
        }
        texts[group] = Arrays.copyOfRange(text.bytes(), Slice.start(text.slice(row)), Slice.end(text.slice(row)));
        if (column instanceof ValueVector parsed) {
            parsed.store(row, scratch);
            values[group] = Arrays.copyOf(scratch.reserve(0), scratch.position() + Long.BYTES);
            scratch.discard();
        }
    }

    @Override
    public int bytesAGroup() {
        return BYTES_A_GROUP;
    }

    @Override
    public void grow(int groups) {
        texts = Arrays.copyOf(texts, groups);
        values = Arrays.copyOf(values, groups);
        keys = Arrays.copyOf(keys, groups);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // NONE is a sentinel.
    public Vector results(int from, int count) {
        TextBuilder text = new TextBuilder(count);
        ValueVector parsed = type.isText() ? null : type.newVector(count);
        for (int i = 0; i < count; i++) {
            if (texts[from + i] != null && texts[from + i] != NONE) {
                text.set(i, new String(texts[from + i], UTF_8));
                if (parsed != null) {
                    parsed.restore(i, values[from + i], 0);
                }
            }
        }
        if (parsed == null) {
            return text.build();
        }
        parsed.setWritten(text.build());
        return parsed;
    }
}
