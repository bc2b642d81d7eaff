package io.keyhit.table.jdbc;

import io.keyhit.data.Type;

/** What a database column holds, as far as reading, binding and comparing it are concerned. */
public enum SqlType {
    TEXT(Type.TEXT),
    /** Text whose trailing spaces are padding. */
    CHAR(Type.TEXT),
    /** Whole numbers that fit a {@code long}. */
    INTEGER(Type.INTEGER),
    DECIMAL(Type.NUMBER),
    DOUBLE(Type.NUMBER),
    FLOAT(Type.NUMBER),
    BOOLEAN(Type.BOOLEAN),
    DATE(Type.DATE),
    TIMESTAMP(Type.TIMESTAMP),
    INSTANT(Type.INSTANT),
    /** Read as text in lower case. */
    UUID(Type.TEXT),
    /** Read as hexadecimal digits. */
    BINARY(Type.TEXT),
    /** Anything else, read as the driver spells it. */
    OTHER(Type.TEXT),
    /** A column without a declared type, or one whose type the job declares anew. */
    UNTYPED(Type.UNTYPED);

    private final Type type;

    SqlType(Type type) {
        this.type = type;
    }

    public Type type() {
        return type;
    }
}
