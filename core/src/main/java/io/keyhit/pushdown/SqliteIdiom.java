package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQLite. A column may hold anything, so its values are checked before its declared type is relied on. */
final class SqliteIdiom extends Idiom {
    /** Past 2 to the 53rd, the digits that Keyhit reads of a real are not its exact value. */
    private static final String NUMBER = "typeof(#) = 'integer' OR (typeof(#) = 'real' AND abs(#) < 9e15)";

    private static final String DATE =
            "CAST(# AS BLOB) = CAST(date(#, '+0 days') AS BLOB) AND typeof(#) = 'text' AND # >= '0001-'";

    private static final String TIMESTAMP = "typeof(#) = 'text' AND # >= '0001-' AND length(#) < 30"
            + " AND replace(substr(#, 1, 19), 'T', ' ') IN (date(#, '+0 days'), datetime(substr(#, 1, 19), '+0 days'))"
            + " AND (length(#) <= 19 OR (substr(#, 20) GLOB '.[0-9]*' AND substr(#, 21) NOT GLOB '*[^0-9]*'))";

    SqliteIdiom(Facts facts) {
        super(facts);
    }

    /** The casts give both sides of a join one affinity, without which SQLite builds no index for it. */
    @Override
    Sql exact(Sql value, SqlType kind, boolean ordered) {
        return switch (kind) {
            case TEXT -> text(value);
            case CHAR -> text(value.between("rtrim(", ")"));
            case DATE -> text(value.plus(" || ' 00:00:00'"));
            case TIMESTAMP ->
                text(value.between("datetime(substr(", ", 1, 19)) || ")
                        .plus(value.between("rtrim(substr(", ", 20), '.0')")));
            case INSTANT -> throw new Obstacle("SQLite does not compare times that have an offset");
            default -> value.between("CAST(", " AS NUMERIC)");
        };
    }

    private Sql text(Sql value) {
        facts.requireNone(
                Sql.of("SELECT 1 FROM pragma_encoding WHERE encoding <> 'UTF-8'"),
                "the database's text is not in UTF-8, so it is not ordered as Keyhit's is");
        return value.between("CAST(", " AS TEXT) COLLATE BINARY");
    }

    @Override
    void requireComparable(Value.Stored stored, boolean ordered) {
        switch (stored.column().kind()) {
            case TEXT, CHAR -> requireAll(stored, "typeof(#) = 'text'", "text");
            case INTEGER -> requireAll(stored, "typeof(#) = 'integer'", "an integer");
            case DECIMAL, DOUBLE, UNTYPED -> requireAll(stored, NUMBER, "a number that SQLite holds exactly");
            case BOOLEAN -> requireAll(stored, "typeof(#) = 'integer' AND # IN (0, 1)", "0 or 1");
            case DATE -> requireAll(stored, DATE, "a date written like 2024-01-31");
            case TIMESTAMP -> requireAll(stored, TIMESTAMP, "a time written like 2024-01-31 09:30:00");
            default -> throw incomparable(stored);
        }
    }

    private void requireAll(Value.Stored stored, String condition, String what) {
        Side side = stored.side();
        facts.requireNone(
                side.failing(stored.position(), condition.replace("#", side.quoted(stored.position()))),
                stored.described() + " has a value that is not " + what);
    }

    /** It compares integers with reals exactly. */
    @Override
    void requireCompatible(Value one, Value other) {}

    @Override
    Sql typed(Sql marker, Value.Given given) {
        if (given.value() instanceof BigDecimal && given.decimal().precision() > DOUBLE_DIGITS) {
            throw new Obstacle(
                    "SQLite would round the constant " + given.decimal().toPlainString());
        }
        return marker;
    }

    @Override
    String equality(boolean nullsEqual) {
        return nullsEqual ? " IS " : " = ";
    }

    @Override
    Sql joinable(List<Sql> items, Sql from, List<Sql> conditions) {
        return super.joinable(items, from, conditions).plus(" LIMIT -1");
    }

    @Override
    Sql written(Sql value, SqlType kind, SqlColumn to) {
        return kind == SqlType.CHAR || to.kind() == SqlType.TIMESTAMP ? exact(value, kind, false) : value;
    }

    /** A column that can be compared holds only values of its type. */
    @Override
    @Nullable
    String readable(Value.Stored stored, String quoted) {
        if (!stored.column().kind().type().isText()) {
            requireComparable(stored, false);
        }
        return null;
    }

    @Override
    boolean enforcesTypes() {
        return false;
    }

    @Override
    String length(String text) {
        return "length(" + text + ")";
    }

    @Override
    String indirectReaders() {
        return "SELECT name FROM sqlite_master WHERE type = 'view' OR sql LIKE 'CREATE VIRTUAL %'";
    }

    @Override
    String consequentialTables() {
        return "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'"
                + " UNION SELECT k.\"table\" FROM sqlite_master m, pragma_foreign_key_list(m.name) k WHERE m.type = 'table'";
    }
}
