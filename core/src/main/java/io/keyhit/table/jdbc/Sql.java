package io.keyhit.table.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A statement or a part of one, with a value for each of its markers. Users' values are never part of the text. */
public record Sql(String text, List<Object> values) {
    public static final Sql EMPTY = of("");

    public static Sql of(String text) {
        return new Sql(text, List.of());
    }

    /** A marker for one of the values that {@link SqlValues} makes. */
    public static Sql value(Object value) {
        return new Sql("?", List.of(value));
    }

    public static Sql join(String separator, List<Sql> parts) {
        StringJoiner text = new StringJoiner(separator);
        List<Object> values = new ArrayList<>();
        for (Sql part : parts) {
            text.add(part.text);
            values.addAll(part.values);
        }
        return new Sql(text.toString(), values);
    }

    public Sql plus(String more) {
        return new Sql(text + more, values);
    }

    public Sql plus(Sql more) {
        return join("", List.of(this, more));
    }

    public Sql between(String before, String after) {
        return new Sql(before + text + after, values);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    @Override
    public String toString() {
        return text;
    }
}
