package io.keyhit.pushdown;

import io.keyhit.error.Wording;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one kind of database is made to compare and order values exactly as Keyhit does, to join in good time, and to copy values unchanged. */
public abstract class Idiom {
    /** So many digits survive a binary floating-point number. */
    static final int DOUBLE_DIGITS = 15;

    private static final int MOST_DIGITS = 30;

    final Facts facts;

    Idiom(Facts facts) {
        this.facts = facts;
    }

    public static Idiom of(Facts facts) {
        Idiom idiom = switch (facts.database().product()) {
            case POSTGRESQL -> new PostgresIdiom(facts);
            case MARIADB -> new MariaDbIdiom(facts);
            case SQLITE -> new SqliteIdiom(facts);
            case H2 -> new H2Idiom(facts);
            default ->
                throw new Obstacle("Keyhit can prove a join right only on PostgreSQL, MariaDB, MySQL, SQLite and H2");
        };
        facts.requireNone(
                Sql.of("SELECT 1 FROM (SELECT ROW_NUMBER() OVER () AS n) w WHERE '' IS NULL"),
                "the database has no window functions, or takes empty text for NULL");
        return idiom;
    }

    /** A value in a form that {@code =} compares exactly; if {@code ordered}, {@code <} does too. */
    final Sql exact(Value value, boolean ordered) {
        return value.spelled(alternative -> {
            if (alternative instanceof Value.Stored stored) {
                requireComparable(stored, ordered);
                return exact(Sql.of(stored.alias()), stored.column().kind(), ordered);
            }
            return exact(constant((Value.Given) alternative), kind(alternative), ordered);
        });
    }

    abstract Sql exact(Sql value, SqlType kind, boolean ordered);

    void requireComparable(Value.Stored stored, boolean ordered) {
        if (Set.of(SqlType.FLOAT, SqlType.BINARY, SqlType.OTHER, SqlType.UNTYPED)
                .contains(stored.column().kind())) {
            throw incomparable(stored);
        }
    }

    static Obstacle incomparable(Value.Stored stored) {
        return new Obstacle("the database does not compare " + stored.described() + ", of type "
                + stored.column().typeName() + ", as Keyhit does");
    }

    /** Refuses two values that are each comparable, but not with each other. */
    void requireCompatible(Value one, Value other) {
        List<Value> all = new ArrayList<>(one.alternatives());
        all.addAll(other.alternatives());
        if (all.stream().anyMatch(value -> kind(value) == SqlType.DOUBLE)
                && !all.stream().allMatch(Idiom::fitsDouble)) {
            throw new Obstacle("the database would round a number to compare it with a floating-point column");
        }
    }

    private static boolean fitsDouble(Value value) {
        if (value instanceof Value.Given given) {
            return given.value() == null || given.decimal().precision() <= DOUBLE_DIGITS;
        }
        SqlColumn column = ((Value.Stored) value).column();
        return column.kind() == SqlType.DOUBLE
                || (column.kind() == SqlType.INTEGER
                        ? column.jdbcType() != Types.BIGINT
                        : column.precision() > 0 && column.precision() <= DOUBLE_DIGITS);
    }

    static SqlType kind(Value value) {
        Value first = value.alternatives().get(0);
        if (first instanceof Value.Stored stored) {
            return stored.column().kind();
        }
        return switch (((Value.Given) first).type()) {
            case NULL, UNTYPED, TEXT -> SqlType.TEXT;
            case NUMBER, INTEGER -> SqlType.DECIMAL;
            case BOOLEAN -> SqlType.BOOLEAN;
            case DATE -> SqlType.DATE;
            case TIMESTAMP -> SqlType.TIMESTAMP;
            case INSTANT -> SqlType.INSTANT;
        };
    }

    /** A marker for a constant that every database holds as it is. */
    Sql constant(Value.Given given) {
        Object value = given.value();
        LocalDateTime time = given.time();
        boolean unfit = (value instanceof String text && text.indexOf(0) >= 0)
                || (value instanceof BigDecimal
                        && Math.max(given.decimal().precision(), given.decimal().scale()) > MOST_DIGITS)
                || (time != null
                        && (time.getYear() < 1
                                || time.getYear() > 9999
                                || !time.truncatedTo(ChronoUnit.MICROS).equals(time)));
        if (unfit) {
            throw new Obstacle(
                    "the database may not hold the constant " + Wording.quote(String.valueOf(value)) + " exactly");
        }
        return typed(value == null ? Sql.of("NULL") : Sql.value(value), given);
    }

    /** A constant's marker, with its type if the database needs to be told. */
    Sql typed(Sql marker, Value.Given given) {
        return marker;
    }

    /** In standard SQL. */
    static Sql cast(Sql marker, Value.Given given) {
        String type = switch (kind(given)) {
            case DECIMAL ->
                given.value() instanceof BigDecimal
                        ? "NUMERIC("
                                + (given.decimal().precision() + given.decimal().scale()) + ", "
                                + given.decimal().scale() + ")"
                        : "BIGINT";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMP WITH TIME ZONE";
            default -> "VARCHAR";
        };
        return marker.between("CAST(", " AS " + type + ")");
    }

    /** The forms of one side of a key. The sides are equal if each of their forms is, under {@link #equality}. */
    List<Sql> forms(Value value, Match.Key key, boolean nullsEqual) {
        return List.of(exact(value, false));
    }

    /** An operator that the database can answer from a hash table or an index. */
    abstract String equality(boolean nullsEqual);

    Sql ordering(Sql exact, boolean descending, boolean nullsFirst) {
        return exact.plus((descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
    }

    /** What numbers the rows of a source in the order of its query. */
    String numbering(Side source) {
        return "ROW_NUMBER() OVER ()";
    }

    /** A query of a reference, as it is joined. Some databases index a subquery by themselves, if they are kept from merging it. */
    Sql joinable(List<Sql> items, Sql from, List<Sql> conditions) {
        return Clauses.select(items, from, conditions);
    }

    /** Whether the database can find rows by their key in a subquery that has ranked them. */
    boolean joinsRanked() {
        return true;
    }

    /** Refuses a join on equality that would compare every pair of rows. */
    void requireQuick(Side source, Match match) {}

    /** A value as Keyhit would write it to a column, for one that the column holds. */
    abstract Sql written(Sql value, SqlType kind, SqlColumn to);

    /** A condition that the values of a column meet which are no bad values to Keyhit, or null if all do. */
    abstract @Nullable String readable(Value.Stored stored, String quoted);

    /** Whether the values of a column keep to its declared length, range and scale. */
    boolean enforcesTypes() {
        return true;
    }

    /** Whether a column that Keyhit takes for text can be assigned any text. */
    boolean takesText(SqlColumn column) {
        return true;
    }

    String length(String text) {
        return "CHAR_LENGTH(" + text + ")";
    }

    /** A query for the names by which a statement can read another table than the one named, such as those of views. */
    abstract String indirectReaders();

    /** A query for the names of the tables from which a DELETE may change another. */
    abstract String consequentialTables();
}
