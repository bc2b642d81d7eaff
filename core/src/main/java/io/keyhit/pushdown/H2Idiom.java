package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.table.jdbc.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** H2, which runs a joined subquery again for each row, and so joins in good time only by a table's own index. */
final class H2Idiom extends Idiom {
    private static final double MOST_PAIRS = 10_000_000;

    H2Idiom(Facts facts) {
        super(facts);
    }

    /** Its own order of text is by UTF-16 unit, or by the database's collation. */
    @Override
    Sql exact(Sql value, SqlType kind, boolean ordered) {
        if (!kind.type().isText()) {
            return value;
        }
        return unpadded(value, kind).between("STRINGTOUTF8(", ")");
    }

    private static Sql unpadded(Sql value, SqlType kind) {
        Sql text = value.between("CAST(", " AS VARCHAR)");
        return kind == SqlType.CHAR ? text.between("RTRIM(", ")") : text;
    }

    @Override
    Sql typed(Sql marker, Value.Given given) {
        return cast(marker, given);
    }

    /** The plain form of text is for the index. */
    @Override
    List<Sql> forms(Value value, Match.Key key, boolean nullsEqual) {
        Sql exact = exact(value, false);
        if (!kind(value).type().isText()) {
            return List.of(exact);
        }
        Sql plain = value.spelled(alternative -> {
            if (!(alternative instanceof Value.Stored stored)) {
                return constant((Value.Given) alternative);
            }
            return comparesAsStored(stored, key)
                    ? Sql.of(stored.alias())
                    : unpadded(Sql.of(stored.alias()), SqlType.CHAR);
        });
        return List.of(plain, exact);
    }

    /** The padding of a CHAR may count against any other type of text. */
    private static boolean comparesAsStored(Value.Stored column, Match.Key key) {
        return !isPadded(column) || (isPadded(key.referenced()) && isPadded(key.incoming()));
    }

    private static boolean isPadded(Value value) {
        return value instanceof Value.Stored stored && stored.column().kind() == SqlType.CHAR;
    }

    @Override
    void requireCompatible(Value one, Value other) {
        super.requireCompatible(one, other);
        if ((kind(one) == SqlType.UUID) != (kind(other) == SqlType.UUID)) {
            throw new Obstacle("H2 does not compare a UUID with text as Keyhit does");
        }
    }

    @Override
    String equality(boolean nullsEqual) {
        return nullsEqual ? " IS NOT DISTINCT FROM " : " = ";
    }

    @Override
    Sql written(Sql value, SqlType kind, SqlColumn to) {
        return kind == SqlType.TEXT || kind == SqlType.CHAR ? unpadded(value, kind) : value;
    }

    @Override
    @Nullable
    String readable(Value.Stored stored, String quoted) {
        return switch (stored.column().kind()) {
            case DOUBLE, FLOAT -> "ABS(" + quoted + ") < 1E308";
            case DECIMAL -> stored.column().precision() > 0 ? null : "ABS(" + quoted + ") < 1E308";
            case DATE, TIMESTAMP, INSTANT -> "EXTRACT(YEAR FROM " + quoted + ") BETWEEN 1 AND 9999";
            default -> null;
        };
    }

    @Override
    String indirectReaders() {
        return "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_SCHEMA <> 'INFORMATION_SCHEMA' AND (TABLE_TYPE = 'VIEW' OR STORAGE_TYPE = 'TABLE LINK')"
                + " UNION SELECT SYNONYM_NAME FROM INFORMATION_SCHEMA.SYNONYMS UNION SELECT ROUTINE_NAME FROM INFORMATION_SCHEMA.ROUTINES";
    }

    @Override
    String consequentialTables() {
        return "SELECT EVENT_OBJECT_TABLE FROM INFORMATION_SCHEMA.TRIGGERS UNION SELECT TABLE_NAME FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS"
                + " WHERE CONSTRAINT_NAME IN (SELECT UNIQUE_CONSTRAINT_NAME FROM INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS)";
    }

    @Override
    boolean joinsRanked() {
        return false;
    }

    @Override
    void requireQuick(Side source, Match match) {
        Side reference = match.reference();
        TableName table = reference.relation().table();
        Set<String> indexed = table == null ? Set.of() : facts.indexed(table);
        boolean served = match.keys().stream()
                .anyMatch(key -> key.referenced() instanceof Value.Stored stored
                        && comparesAsStored(stored, key)
                        && indexed.contains(stored.column().name()));
        if (!served && (double) facts.count(source.relation()) * facts.count(reference.relation()) > MOST_PAIRS) {
            throw new Obstacle(
                    "H2 would compare every pair of rows, unless the reference is a table with an index on its key");
        }
    }
}
