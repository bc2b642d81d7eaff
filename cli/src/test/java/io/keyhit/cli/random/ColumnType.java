package io.keyhit.cli.random;

import static io.keyhit.cli.support.DatabaseKind.H2;
import static io.keyhit.cli.support.DatabaseKind.MARIADB;
import static io.keyhit.cli.support.DatabaseKind.POSTGRESQL;
import static io.keyhit.cli.support.DatabaseKind.SQLITE;

import io.keyhit.cli.support.DatabaseKind;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The type of a database column. It is just wide enough for its values, so keys from elsewhere often do not fit.
 *
 * @param spelling how the program writes a value that was stored in the column
 * @param needsDeclaring whether the column is text although its values are not, so that the job needs {@code types}
 */
record ColumnType(String sql, UnaryOperator<String> spelling, boolean needsDeclaring) {
    /** Blind to case and accents. PostgreSQL comes with no such collation. */
    static final String CREATE_BLIND_COLLATION =
            "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false)";

    private static final int SQLITE_EXACT_DIGITS = 15;

    static ColumnType choose(Dice dice, DatabaseKind kind, Domain domain, List<String> values) {
        if (domain.type.equals("text")) {
            return text(dice, kind, values);
        }
        if (dice.chance(3)) {
            return declaredText();
        }
        return switch (domain.type) {
            case "date" -> new ColumnType("DATE", value -> value, false);
            case "timestamp" -> timestamp(kind);
            default -> number(dice, kind, values);
        };
    }

    private static ColumnType declaredText() {
        return new ColumnType("VARCHAR(40)", value -> value, true);
    }

    private static ColumnType text(Dice dice, DatabaseKind kind, List<String> values) {
        int width = values.stream().mapToInt(String::length).reduce(1, Math::max);
        String type = switch (kind) {
            case SQLITE ->
                dice.oneOf("TEXT", "VARCHAR(#)", "CHAR(#)") + dice.oneOf("", " COLLATE NOCASE", " COLLATE RTRIM");
            case H2 -> dice.oneOf("VARCHAR(#)", "VARCHAR_IGNORECASE(#)", "CHAR(#)");
            case POSTGRESQL ->
                dice.oneOf("TEXT", "VARCHAR(#)", "CHAR(#)") + dice.oneOf("", " COLLATE blind", " COLLATE \"en-x-icu\"");
            case MARIADB ->
                dice.oneOf("VARCHAR(#)", "VARCHAR(#)", "CHAR(#)")
                        + dice.oneOf("", "", " COLLATE utf8mb4_bin", " COLLATE utf8mb4_unicode_ci");
        };
        boolean padded = type.startsWith("CHAR");
        return new ColumnType(
                type.replace("#", String.valueOf(width)),
                value -> padded ? value.replaceAll(" +\\z", "") : value,
                false);
    }

    private static ColumnType timestamp(DatabaseKind kind) {
        int digits = kind == POSTGRESQL || kind == MARIADB ? 6 : 9;
        String type = kind == MARIADB ? "DATETIME(6)" : kind == H2 ? "TIMESTAMP(9)" : "TIMESTAMP";
        return new ColumnType(
                type,
                value -> value.substring(0, value.indexOf('.') + 1 + digits).replaceAll("0+$", ""),
                false);
    }

    private static ColumnType number(Dice dice, DatabaseKind kind, List<String> values) {
        List<BigDecimal> numbers =
                values.stream().map(value -> number(value).stripTrailingZeros()).toList();
        int wholeDigits = numbers.stream()
                .mapToInt(number -> number.precision() - number.scale())
                .reduce(1, Math::max);
        int scale = numbers.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max) + (dice.chance(25) ? 1 : 0);
        if (kind == SQLITE && wholeDigits + scale > SQLITE_EXACT_DIGITS) {
            return declaredText();
        }
        String type = scale == 0 && wholeDigits < 5 && dice.chance(85)
                ? dice.oneOf("SMALLINT", "INTEGER", "BIGINT")
                : "DECIMAL(" + (wholeDigits + scale) + "," + scale + ")";
        return new ColumnType(type, value -> number(value).setScale(scale).toPlainString(), false);
    }

    private static BigDecimal number(String value) {
        return new BigDecimal(value.strip());
    }
}
