package io.keyhit.migrate.draft;

/** What a row is flagged for, in the order of PowerCenter's codes. */
public enum Change {
    INSERT,
    UPDATE,
    DELETE,
    REJECT;

    /** Its name in expressions. */
    public String constant() {
        return "DD_" + name();
    }
}
