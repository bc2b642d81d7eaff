package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job as the user wrote it, before any check: what YAML holds, and what flags are turned into. */
public sealed interface Node extends Serializable {
    Place place();

    /** The value of a key among some entries, or null. */
    static @Nullable Node get(List<Entry> entries, String key) {
        return entries.stream()
                .filter(entry -> Names.same(entry.key().text(), key))
                .map(Entry::value)
                .findFirst()
                .orElse(null);
    }

    /** The entries with one in the place of that of its key, or else at the end. */
    static List<Entry> with(List<Entry> entries, String key, Node value) {
        Entry added = new Entry(new Scalar(key, value.place()), value);
        List<Entry> all = new ArrayList<>(entries);
        all.replaceAll(entry -> Names.same(entry.key().text(), key) ? added : entry);
        if (get(entries, key) == null) {
            all.add(added);
        }
        return all;
    }

    /** How a scalar was written, which decides what YAML may have done to it. */
    enum Style {
        /** Not through YAML, or under {@code |}: it is exactly what the user typed. */
        VERBATIM,
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        /** Under {@code >}. */
        FOLDED
    }

    /** One value. It {@code joinsLines} if YAML made one line of several. */
    record Scalar(String text, Place place, Style style, boolean joinsLines) implements Node {
        public Scalar(String text, Place place) {
            this(text, place, Style.VERBATIM, false);
        }

        /** Whether nothing at all was written. */
        boolean isAbsent() {
            return style == Style.PLAIN && text.isEmpty();
        }
    }

    record Sequence(List<Node> items, Place place) implements Node {}

    record Mapping(List<Entry> entries, Place place) implements Node {}

    /** An object of the calling program in place of a name: a data source as a {@code url}, or its own rows as a {@code file}. */
    record Supplied(Object value, Place place) implements Node {}

    record Entry(Scalar key, Node value) implements Serializable {}
}
