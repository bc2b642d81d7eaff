package io.keyhit.table.file;

import io.keyhit.data.Limits;
import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of several files as those of one table: aligned by name, in order of first appearance. */
final class Alignment {
    /** A column, and the first file that has it. */
    private record Slot(int position, String name, String file) {}

    private final boolean fillsGaps;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final List<Type> types = new ArrayList<>();
    private @Nullable String firstFile;

    /** @param fillsGaps whether a column that a file lacks is NULL in its rows, and no mistake */
    Alignment(boolean fillsGaps) {
        this.fillsGaps = fillsGaps;
    }

    void add(String file, Schema schema) {
        List<String> keys = keys(schema);
        if (!slots.isEmpty() && !keys.isEmpty() && keys.stream().noneMatch(slots::containsKey)) {
            throw KeyhitException.data(file + " has none of the columns of " + firstFile
                    + ". If its first line is a row, give it a header.");
        }
        for (int i = 0; i < keys.size(); i++) {
            Column column = schema.column(i);
            Slot slot = slots.get(keys.get(i));
            if (slot != null) {
                types.set(slot.position(), common(types.get(slot.position()), column.type()));
            } else if (firstFile != null && !fillsGaps) {
                throw lacking(firstFile, new Slot(i, column.name(), file));
            } else {
                slots.put(keys.get(i), new Slot(types.size(), column.name(), file));
                types.add(column.type());
            }
        }
        if (RejectsFile.ownColumns(names()) > Limits.COLUMNS) {
            throw KeyhitException.data(file + ": with its columns, the table is past the limit of 20,000 columns.");
        }
        firstFile = firstFile == null ? file : firstFile;
        positionsIn(file, schema);
    }

    /** Nameless columns are told apart by their order. */
    private static List<String> keys(Schema schema) {
        List<String> keys = new ArrayList<>();
        int nameless = 0;
        for (String name : schema.names()) {
            keys.add(name.isEmpty() ? " " + nameless++ : Names.key(name));
        }
        return keys;
    }

    private static Type common(Type one, Type other) {
        if (one == other) {
            return one;
        }
        return one.isNumber() && other.isNumber() ? Type.NUMBER : Type.UNTYPED;
    }

    /** For each of the table's columns its position in a file, or -1. */
    int[] positionsIn(String file, Schema schema) {
        int[] positions = new int[slots.size()];
        Arrays.fill(positions, -1);
        List<String> keys = keys(schema);
        for (int i = 0; i < keys.size(); i++) {
            positions[Objects.requireNonNull(slots.get(keys.get(i))).position()] = i;
        }
        for (Slot slot : slots.values()) {
            if (positions[slot.position()] < 0 && !fillsGaps) {
                throw lacking(file, slot);
            }
        }
        return positions;
    }

    private static KeyhitException lacking(String file, Slot slot) {
        return KeyhitException.data(file + " lacks the column " + Wording.quote(slot.name()) + ", which " + slot.file()
                + " has. Give the files the same columns, or set pad_short_rows to fill the missing ones with NULL.");
    }

    List<String> names() {
        return slots.values().stream().map(Slot::name).toList();
    }

    List<Type> types() {
        return types;
    }

    /** The table's columns, of some rows that have a file's. */
    Vector[] apply(int[] positions, Vector[] columns, Selection rows) {
        Vector[] aligned = new Vector[positions.length];
        for (int i = 0; i < aligned.length; i++) {
            Type type = types.get(i);
            aligned[i] = positions[i] < 0
                    ? Vectors.nulls(type, rows.batchSize())
                    : type.isText() ? columns[positions[i]].text(rows) : columns[positions[i]];
        }
        return aligned;
    }
}
