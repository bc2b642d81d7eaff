package io.keyhit.pushdown;

import io.keyhit.error.Wording;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.load.Capacity;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Proves that values would reach a table's columns as they do through Keyhit: none cut, rounded or respelled, and none that
 * Keyhit would have stopped at. What the types do not show is checked in one query for each table.
 */
final class Fitting {
    /** A floating-point number holds every integer up to this. */
    private static final Capacity.Range EXACT_IN_DOUBLE =
            new Capacity.Range(new BigDecimal("-999999999999999"), new BigDecimal("999999999999999"));

    private final Idiom idiom;
    private final Database database;

    /** For each table, what must be true of its rows. */
    private final Map<Side, Set<String>> checks = new LinkedHashMap<>();

    Fitting(Idiom idiom) {
        this.idiom = idiom;
        this.database = idiom.facts.database();
    }

    /** What to select for a column of the target. */
    Sql value(Value value, SqlColumn to) {
        return value.spelled(alternative -> {
            if (alternative instanceof Value.Stored stored) {
                requireFits(stored, to, value instanceof Value.Chosen);
                return idiom.written(Sql.of(stored.alias()), stored.column().kind(), to);
            }
            Value.Given given = (Value.Given) alternative;
            if (given.value() == null) {
                return Sql.of("NULL");
            }
            if (!isAssignable(Idiom.kind(given), to) || !fits(given, to)) {
                throw new Obstacle("Keyhit has to fit the constant " + Wording.quote(String.valueOf(given.value()))
                        + " to column " + to.name());
            }
            return idiom.written(idiom.constant(given), Idiom.kind(given), to);
        });
    }

    /** Requires that Keyhit could read every value of a column. */
    void requireReadable(Value.Stored stored) {
        String condition = idiom.readable(stored, quoted(stored));
        if (condition != null) {
            check(stored, condition);
        }
    }

    /** Runs the checks. */
    void verify() {
        checks.forEach((side, conditions) -> idiom.facts.requireNone(
                side.relation()
                        .select(
                                "1",
                                List.of(Clauses.flag(Sql.of(String.join(" AND ", conditions)))
                                        .plus(" = 0")),
                                false),
                side.name() + " has a value that the target may not hold as it is"));
    }

    private boolean isAssignable(SqlType from, SqlColumn to) {
        return switch (to.kind()) {
            case TEXT, CHAR -> (from == SqlType.TEXT || from == SqlType.CHAR) && idiom.takesText(to);
            case INTEGER, DECIMAL ->
                (from == SqlType.INTEGER
                                || from == SqlType.DECIMAL
                                || (from == SqlType.DOUBLE && !idiom.enforcesTypes()))
                        && !to.typeName().matches("year|decfloat|oid");
            case DOUBLE -> from == SqlType.DOUBLE || from == SqlType.INTEGER || from == SqlType.DECIMAL;
            case TIMESTAMP -> from == SqlType.TIMESTAMP || from == SqlType.DATE;
            case BOOLEAN, DATE, INSTANT, UUID -> from == to.kind();
            case FLOAT, BINARY, OTHER, UNTYPED -> false;
        };
    }

    private boolean fits(Value.Given given, SqlColumn to) {
        Capacity capacity = capacity(to);
        int places = Objects.requireNonNullElse(capacity.places(), Integer.MAX_VALUE);
        LocalDateTime time = given.time();
        if (time != null) {
            return BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9)
                            .stripTrailingZeros()
                            .scale()
                    <= places;
        }
        if (given.value() instanceof String text) {
            return to.precision() <= 0 || text.length() <= to.precision();
        }
        return !given.type().isNumber()
                || (given.decimal().stripTrailingZeros().scale() <= places
                        && (capacity.range() == null || capacity.range().contains(given.decimal())));
    }

    private Capacity capacity(SqlColumn column) {
        Capacity capacity = Capacity.of(column, database);
        return column.kind() == SqlType.DOUBLE && capacity.range() == null
                ? new Capacity(null, EXACT_IN_DOUBLE)
                : capacity;
    }

    private void requireFits(Value.Stored stored, SqlColumn to, boolean hasDefault) {
        SqlColumn from = stored.column();
        // SQLite's numbers are all of one kind, and it has been checked that an untyped column holds nothing else.
        SqlType kind = from.kind() == SqlType.UNTYPED ? SqlType.DECIMAL : from.kind();
        Capacity held = Capacity.of(to, database);
        Capacity given = Capacity.of(from, database);
        boolean placesFit = held.places() == null
                || kind == SqlType.DATE
                || (given.places() != null && given.places() <= held.places());
        if (!isAssignable(kind, to) || (kind.type().isTime() && !placesFit) || (kind == SqlType.UUID && hasDefault)) {
            throw new Obstacle("Keyhit has to convert " + stored.described() + " for column " + to.name());
        }
        idiom.requireComparable(stored, false);
        requireReadable(stored);
        String column = quoted(stored);
        if (kind.type().isNumber()) {
            Capacity.Range range = capacity(to).range();
            Capacity.Range own = given.range();
            if (range != null
                    && !(idiom.enforcesTypes()
                            && own != null
                            && range.contains(own.least())
                            && range.contains(own.most()))) {
                check(
                        stored,
                        column + " BETWEEN " + range.least().toPlainString() + " AND "
                                + range.most().toPlainString());
            }
            if (held.places() != null && !(placesFit && idiom.enforcesTypes())) {
                check(stored, column + " = ROUND(" + column + ", " + held.places() + ")");
            }
        } else if (to.kind() != SqlType.UUID && kind.type().isText() && to.precision() > 0) {
            if (!(idiom.enforcesTypes() && from.precision() > 0 && from.precision() <= to.precision())) {
                check(
                        stored,
                        idiom.length(idiom.written(Sql.of(column), kind, to).text()) + " <= " + to.precision());
            }
        }
    }

    private static String quoted(Value.Stored stored) {
        return stored.side().quoted(stored.position());
    }

    private void check(Value.Stored stored, String condition) {
        checks.computeIfAbsent(stored.side(), side -> new LinkedHashSet<>())
                .add("(" + quoted(stored) + " IS NULL OR " + condition + ")");
    }
}
