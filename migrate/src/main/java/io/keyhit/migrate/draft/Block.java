package io.keyhit.migrate.draft;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys and their values in a job. A value is a block, a list, a {@link Script}, text, a number or a boolean. */
public final class Block {
    private final Map<String, Object> entries = new LinkedHashMap<>();
    private String comment = "";

    public static Block of(Object key, Object value) {
        return new Block().put(key, value);
    }

    public Block put(Object key, Object value) {
        entries.put(key.toString(), value);
        return this;
    }

    public Block putAll(Block other) {
        entries.putAll(other.entries);
        return this;
    }

    /** As {@link #put}, unless the value is an empty list or block. */
    public Block putAny(Object key, Object value) {
        boolean isEmpty = value instanceof List<?> list
                ? list.isEmpty()
                : value instanceof Block block && block.entries.isEmpty();
        return isEmpty ? this : put(key, value);
    }

    public @Nullable Object get(Object key) {
        return entries.get(key.toString());
    }

    /** Sets the comment above it. */
    public Block about(String text) {
        comment = text;
        return this;
    }

    String comment() {
        return comment;
    }

    Map<String, Object> entries() {
        return entries;
    }
}
