package io.keyhit.migrate.formula;

import io.keyhit.migrate.graph.Refusal;
import java.util.Locale;

/** Writes out the conversions that PowerCenter makes unasked, under a session's settings. */
public record Casts(String dateFormat, boolean highPrecision) {
    private static final int LONGEST_NUMBER = 24;

    /** The value as a port takes it. */
    public Value toPort(Value value, Form port) {
        Value converted = toKind(value, port);
        return converted.kind() == Kind.TEXT && converted.bound() > port.bound()
                ? converted.in("SUBSTR", Kind.TEXT, port.bound(), 1, port.bound())
                : converted;
    }

    /** As {@link #toPort}, but text is not cut. */
    public Value toKind(Value value, Form port) {
        if (value.kind() == Kind.NULL) {
            return new Value(value.text(), port.kind(), 0);
        }
        return switch (port.kind()) {
            case NULL, TEXT -> text(value);
            case TIME -> time(value);
            case BOOLEAN ->
                value.kind() == Kind.TEXT
                        ? new Value("TO_INTEGER(IN(UPPER(" + value + "), '1', 'T', 'Y'))", Kind.INTEGER, 0)
                        : value.in("TO_INTEGER", Kind.INTEGER, 0);
            case INTEGER ->
                value.kind() == Kind.INTEGER
                        ? value
                        : number(value).in(port.precision() > 10 ? "TO_BIGINT" : "TO_INTEGER", Kind.INTEGER, 0);
            case DECIMAL, DOUBLE -> {
                Value number = value.kind() == Kind.BOOLEAN ? value.in("TO_INTEGER", Kind.INTEGER, 0) : number(value);
                boolean fractional = number.kind() == Kind.DOUBLE && number.bound() > 0;
                yield new Value(number.text(), fractional ? Kind.DOUBLE : port.kind(), number.bound());
            }
        };
    }

    /** The value as a table's column stores it. */
    public Value toColumn(Value value, Form column) {
        Value converted = toPort(value, column);
        if (converted.kind().isNumber() && column.bound() == Value.UNBOUNDED) {
            return converted.bound() == Value.UNBOUNDED
                    ? converted.in("TO_FLOAT", Kind.DOUBLE, Value.UNBOUNDED)
                    : converted;
        }
        if (converted.bound() <= column.bound()) {
            return converted;
        }
        return converted.kind() == Kind.TIME
                ? converted.in("TRUNC", Kind.TIME, column.bound(), Value.literal(Form.TIME_UNITS.get(column.bound())))
                : converted.in("ROUND", Kind.DECIMAL, column.bound(), column.bound());
    }

    public Value text(Value value) {
        return switch (value.kind()) {
            case NULL, TEXT -> value;
            case TIME -> value.in("TO_CHAR", Kind.TEXT, lengthOf(dateFormat), Value.literal(dateFormat));
            case BOOLEAN -> printable(value).in("TO_CHAR", Kind.TEXT, 1);
            case INTEGER, DECIMAL, DOUBLE -> printable(value).in("TO_CHAR", Kind.TEXT, LONGEST_NUMBER * 2);
        };
    }

    /** The value in a form that Keyhit spells as PowerCenter does, wherever text is needed. */
    Value printable(Value value) {
        return switch (value.kind()) {
            case TIME -> text(value);
            case BOOLEAN -> value.in("TO_INTEGER", Kind.INTEGER, 0);
            case DOUBLE ->
                highPrecision || value.bound() == 0 ? value : value.in("TO_FLOAT", Kind.DECIMAL, value.bound());
            case NULL, INTEGER, DECIMAL, TEXT -> value;
        };
    }

    /** No date in the format is longer: MONTH and DAY stand for up to nine letters, and NS for nine digits. */
    public static int lengthOf(String format) {
        return format.toUpperCase(Locale.ROOT)
                .replaceAll("MONTH|DAY|NS|J|US|MS|DY", "123456789")
                .replace("HH24", "HH")
                .length();
    }

    Value number(Value value) {
        if (value.kind() == Kind.TIME) {
            throw new Refusal("it takes a date for a number: " + value);
        }
        return value.kind() == Kind.TEXT ? value.in("LEADING_NUMBER", Kind.DOUBLE, Value.UNBOUNDED) : value;
    }

    Value time(Value value) {
        if (value.kind().isNumber() || value.kind() == Kind.BOOLEAN) {
            throw new Refusal("it takes a number for a date: " + value);
        }
        return value.kind() == Kind.TEXT
                ? value.in("TO_DATE", Kind.TIME, Value.UNBOUNDED, Value.literal(dateFormat))
                : value;
    }
}
