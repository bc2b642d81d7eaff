package io.keyhit.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What may be written under a {@link Key}. */
sealed interface Shape {
    enum Scalar implements Shape {
        /** Anything, taken as written. */
        VALUE,
        BOOLEAN,
        COUNT,
        /** A type's name, and perhaps a format. */
        TYPE_NAME
    }

    /** The name of one of some constants, in any letter case. */
    record Choice(List<Enum<?>> constants) implements Shape {
        List<String> names() {
            List<String> names = new ArrayList<>();
            for (Enum<?> constant : constants) {
                names.add(constant.name().toLowerCase(Locale.ROOT));
            }
            return names;
        }
    }

    /** A list, or its only item alone. */
    record ListOf(Shape item) implements Shape {}

    /** A mapping whose keys are the user's own names. */
    record MapOf(Shape value) implements Shape {}

    record Either(Shape one, Shape other) implements Shape {}

    /** A mapping of known keys. */
    record Keys(Part part) implements Shape {}

    static Shape oneOf(Enum<?>... constants) {
        return new Choice(List.of(constants));
    }

    static Shape listOf(Shape item) {
        return new ListOf(item);
    }

    static Shape mapOf(Shape value) {
        return new MapOf(value);
    }

    static Shape either(Shape one, Shape other) {
        return new Either(one, other);
    }

    static Shape keysOf(Part part) {
        return new Keys(part);
    }
}
