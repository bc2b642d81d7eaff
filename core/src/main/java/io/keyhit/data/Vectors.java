package io.keyhit.data;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Operations on several vectors at once. */
public final class Vectors {
    private Vectors() {}

    /** {@link Vector#take} for each column. Fields that were neighbours in their records still are. */
    public static Vector[] take(Vector[] columns, int[] rows, int count) {
        Vector[] taken = new Vector[columns.length];
        TextVector previous = null;
        TextVector previousTaken = null;
        for (int i = 0; i < columns.length; i++) {
            TextVector text = columns[i] instanceof ValueVector values ? values.written() : (TextVector) columns[i];
            TextVector takenText = null;
            if (text != null) {
                boolean shared = previous != null && text.sharesRecords(previous);
                takenText = shared ? text.takeLike(requireNonNull(previousTaken)) : text.take(rows, count);
                previous = text;
                previousTaken = takenText;
            }
            if (columns[i] instanceof ValueVector values) {
                ValueVector takenValues = values.takeValues(rows, count);
                takenValues.setWritten(takenText);
                taken[i] = takenValues;
            } else {
                taken[i] = requireNonNull(takenText);
            }
        }
        return taken;
    }

    /** The selected rows of some columns, in buffers of their own, so that they outlast their batch. */
    public static Vector[] copy(Vector[] columns, List<Type> types, Selection rows) {
        Vector[] copies = new Vector[columns.length];
        Arrays.setAll(copies, i -> merge(types.get(i), List.of(columns[i]), List.of(rows), rows.batchSize()));
        return copies;
    }

    /** A column of NULLs for each type. Columns of one type share their vector. */
    public static Vector[] nulls(List<Type> types, int size) {
        Map<Type, Vector> byType = new EnumMap<>(Type.class);
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = byType.computeIfAbsent(types.get(i), type -> nulls(type, size));
        }
        return columns;
    }

    public static Vector nulls(Type type, int size) {
        return type.isText() ? repeat(TextVector.of(null), size) : type.newVector(size);
    }

    /** A type that can hold a vector's values. */
    public static Type typeOf(Vector values) {
        return values instanceof TextVector
                ? Type.TEXT
                : values instanceof NumberVector
                        ? Type.NUMBER
                        : values instanceof TimeVector ? Type.TIMESTAMP : Type.BOOLEAN;
    }

    /** The first row of {@code value}, {@code size} times. */
    public static Vector repeat(Vector value, int size) {
        return value.take(new int[size], size);
    }

    /** The columns of some rows, each of which is vectors of one row. Only text keeps its spelling. */
    public static Vector[] stack(List<Vector[]> rows) {
        Vector[] columns = new Vector[rows.get(0).length];
        for (int i = 0; i < columns.length; i++) {
            if (rows.get(0)[i] instanceof ValueVector first) {
                ValueVector values = first.newVector(rows.size());
                for (int row = 0; row < rows.size(); row++) {
                    values.copy(row, (ValueVector) rows.get(row)[i], 0);
                }
                columns[i] = values;
            } else {
                TextBuilder texts = new TextBuilder(rows.size());
                for (int row = 0; row < rows.size(); row++) {
                    texts.set(row, (TextVector) rows.get(row)[i], 0);
                }
                columns[i] = texts.build();
            }
        }
        return columns;
    }

    /** A vector that has each part's values, in their own spelling, at that part's rows, and NULL elsewhere. */
    public static Vector merge(Type type, List<Vector> parts, List<Selection> rows, int size) {
        if (type.isText()) {
            return mergeText(parts, rows, size);
        }
        ValueVector merged = type.newVector(size);
        boolean spelled = false;
        for (int part = 0; part < parts.size(); part++) {
            ValueVector values = (ValueVector) parts.get(part);
            Selection selected = rows.get(part);
            for (int i = 0; i < selected.count(); i++) {
                merged.copy(selected.row(i), values, selected.row(i));
            }
            spelled |= values.written() != null;
        }
        merged.setWritten(spelled ? mergeText(parts, rows, size) : null);
        return merged;
    }

    private static TextVector mergeText(List<Vector> parts, List<Selection> rows, int size) {
        TextBuilder merged = new TextBuilder(size);
        for (int part = 0; part < parts.size(); part++) {
            Selection selected = rows.get(part);
            TextVector text = parts.get(part).text(selected);
            for (int i = 0; i < selected.count(); i++) {
                merged.set(selected.row(i), text, selected.row(i));
            }
        }
        return merged.build();
    }
}
