package io.keyhit.profile;

import io.keyhit.data.Type;

/** A way to compare a column's values, from the strictest to the loosest. Each has its setting in a job. */
enum Reading {
    EXACT,
    TRIMMED,
    CASELESS,
    NUMBER,
    TIME,
    INSTANT;

    static Reading of(Type type) {
        return type.isNumber() ? NUMBER : type == Type.INSTANT ? INSTANT : TIME;
    }

    boolean isText() {
        return this == EXACT || this == TRIMMED || this == CASELESS;
    }

    boolean isTime() {
        return this == TIME || this == INSTANT;
    }
}
