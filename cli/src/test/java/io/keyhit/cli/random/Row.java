package io.keyhit.cli.random;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Values as they are spelled in a file, by column. NULL is {@code null}. */
record Row(Map<String, String> values) {
    static final Row EMPTY = new Row(Map.of());

    String get(String column) {
        return values.get(column);
    }

    Row with(String column, String value) {
        return with(new Row(Collections.singletonMap(column, value)));
    }

    Row with(Row added) {
        Map<String, String> changed = new HashMap<>(values);
        changed.putAll(added.values);
        return new Row(changed);
    }

    /** Returns the values of these columns, with NULL as {@code null}. */
    List<String> values(Collection<String> columns) {
        return columns.stream().map(this::get).toList();
    }

    List<String> fields(Collection<String> columns) {
        return columns.stream().map(column -> Objects.toString(get(column), "")).toList();
    }
}
