package io.keyhit.job;

import io.keyhit.error.Place;
import java.io.Serializable;
import java.util.List;

/** A job as the user wrote it, before any check: what YAML holds, and what flags are turned into. */
public sealed interface Node extends Serializable {
    Place place();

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
