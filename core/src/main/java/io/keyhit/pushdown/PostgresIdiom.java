package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlType;
import java.util.List;

/** PostgreSQL. */
final class PostgresIdiom extends Idiom {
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
}
