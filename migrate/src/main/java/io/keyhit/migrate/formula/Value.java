package io.keyhit.migrate.formula;

import java.util.List;

/**
 * An expression in Keyhit's language, often just a column.
 *
 * @param bound the most that its values have of characters, of decimal places, or of {@link Form#TIME_UNITS}
 */
public record Value(String text, Kind kind, int bound) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;
    public static final Value NULL = new Value("NULL", Kind.NULL, 0);

    public static Value literal(String text) {
        return new Value("'" + text.replace("'", "''") + "'", Kind.TEXT, text.length());
    }

    /** The same kind of value, written another way. */
    public Value as(String other) {
        return new Value(other, kind, bound);
    }

    /** The value, or the other where it is NULL. */
    public Value orElse(Value other) {
        return Results.ofCall("COALESCE(" + text + ", " + other + ")", "COALESCE", List.of(this, other));
    }

    /** The value as the first argument of a function. */
    public Value in(String function, Kind result, int resultBound, Object... more) {
        StringBuilder call = new StringBuilder(function).append('(').append(text);
        for (Object argument : more) {
            call.append(", ").append(argument);
        }
        return new Value(call.append(')').toString(), result, resultBound);
    }

    @Override
    public String toString() {
        return text;
    }
}
