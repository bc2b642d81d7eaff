package io.keyhit.expression;

/** How two values may compare. */
public enum Relation {
    LESS(0b001),
    EQUAL(0b010),
    GREATER(0b100),
    AT_MOST(0b011),
    NOT_EQUAL(0b101),
    AT_LEAST(0b110);

    /** One bit for each of less, equal and greater. */
    private final int outcomes;

    Relation(int outcomes) {
        this.outcomes = outcomes;
    }

    /** Whether it holds of values whose {@code compare} gave this. */
    public boolean holds(int comparison) {
        return bit(comparison) != 0;
    }

    /** 1 if it {@link #holds}, else 0. */
    int bit(int comparison) {
        return outcomes >> (Integer.signum(comparison) + 1) & 1;
    }

    /** Of one that {@link #orders}: whether it asks that the left side be the lesser. */
    public boolean isBelow() {
        return holds(-1);
    }

    public boolean orders() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    /** The same relation with its operands exchanged. */
    public Relation reversed() {
        return switch (this) {
            case LESS -> GREATER;
            case GREATER -> LESS;
            case AT_MOST -> AT_LEAST;
            case AT_LEAST -> AT_MOST;
            case EQUAL, NOT_EQUAL -> this;
        };
    }
}
