package io.keyhit.migrate.graph;

import java.util.Objects;

/** Why a mapping cannot be converted faithfully. */
public final class Refusal extends RuntimeException {
    private final boolean placed;

    /** {@code reason} is the rest of a sentence. Whoever knows the transformation adds it with {@link #in}. */
    public Refusal(String reason) {
        this(reason, false);
    }

    private Refusal(String message, boolean placed) {
        super(message, null, false, false);
        this.placed = placed;
    }

    /** The refusal with the transformation named, unless it names one already. */
    public Refusal in(String transformation) {
        return placed ? this : new Refusal(transformation + ": " + getMessage(), true);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
