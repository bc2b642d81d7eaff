package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. */
final class PostgresIdiom extends Idiom {
    private static final String NOT_SYSTEM = " NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)";

    PostgresIdiom(Facts facts) {
        super(facts);
    }

    /**
     * A database's default collation always takes only equal bytes for equal, and is that of most indexes. The cast removes
     * the padding of a CHAR.
     */
    @Override
    Sql exact(Sql value, SqlType kind, boolean ordered) {
        if (!kind.type().isText()) {
            return value;
        }
        facts.requireNone(
                Sql.of("SELECT 1 WHERE current_setting('server_encoding') <> 'UTF8'"),
                "the database's text is not in UTF-8, so it is not ordered as Keyhit's is");
        return value.between("(CAST(", " AS TEXT) COLLATE " + (ordered ? "\"C\")" : "\"default\")"));
    }

    @Override
    Sql typed(Sql marker, Value.Given given) {
        return cast(marker, given);
    }

    /** IS NOT DISTINCT FROM would compare every pair of rows. */
    @Override
    List<Sql> forms(Value value, Match.Key key, boolean nullsEqual) {
        Sql exact = exact(value, false);
        String anyValue = kind(value).type().isTime() ? "'epoch'" : "'0'";
        return nullsEqual
                ? List.of(exact.between("COALESCE(", ", " + anyValue + ")"), exact.between("(", " IS NULL)"))
                : List.of(exact);
    }

    @Override
    String equality(boolean nullsEqual) {
        return " = ";
    }

    @Override
    Sql written(Sql value, SqlType kind, SqlColumn to) {
        return kind == SqlType.TEXT || kind == SqlType.CHAR ? value.between("CAST(", " AS TEXT)") : value;
    }

    @Override
    @Nullable
    String readable(Value.Stored stored, String quoted) {
        return switch (stored.column().kind()) {
            case DECIMAL -> "ABS(" + quoted + ") < 1E300";
            case DOUBLE, FLOAT -> "ABS(" + quoted + ") < 'Infinity'";
            case DATE, TIMESTAMP, INSTANT ->
                "(" + quoted + " BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999' OR NOT isfinite(" + quoted
                        + "))";
            default -> null;
        };
    }

    @Override
    boolean takesText(SqlColumn column) {
        return Set.of("text", "varchar", "bpchar", "citext").contains(column.typeName());
    }

    @Override
    String indirectReaders() {
        return "SELECT relname FROM pg_class WHERE (relkind IN ('v', 'f', 'p') OR relrowsecurity OR relhassubclass OR oid IN (SELECT inhrelid FROM pg_inherits))"
                + " AND relnamespace" + NOT_SYSTEM + " UNION SELECT proname FROM pg_proc WHERE pronamespace"
                + NOT_SYSTEM;
    }

    /** Foreign keys are triggers. Those that only check the table's own rows do not fire on DELETE, which is bit 8. */
    @Override
    String consequentialTables() {
        return "SELECT relname FROM pg_class WHERE relhasrules OR oid IN (SELECT tgrelid FROM pg_trigger WHERE tgtype & 8 <> 0)";
    }
}
