package io.keyhit.pushdown;

/** Why something cannot be left to the database. Its message is the rest of a sentence. */
public final class Obstacle extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public Obstacle(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
