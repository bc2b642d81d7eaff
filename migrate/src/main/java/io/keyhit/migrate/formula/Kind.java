package io.keyhit.migrate.formula;

/** What PowerCenter takes a value for. */
public enum Kind {
    NULL,
    BOOLEAN,
    INTEGER,
    /** A number that prints with the places that it has. */
    DECIMAL,
    /** A number that PowerCenter holds as a double, and so prints to 15 digits and without trailing zeros. */
    DOUBLE,
    TIME,
    TEXT;

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == DOUBLE;
    }

    /** The type that a job declares for it. */
    public String typeName() {
        return switch (this) {
            case NULL, TEXT -> "text";
            case BOOLEAN -> "boolean";
            case INTEGER -> "integer";
            case DECIMAL, DOUBLE -> "number";
            case TIME -> "timestamp";
        };
    }
}
