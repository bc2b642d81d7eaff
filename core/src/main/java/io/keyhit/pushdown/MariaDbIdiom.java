package io.keyhit.pushdown;

import io.keyhit.table.OrderItem;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, which sort by only the first {@code max_sort_length} bytes of a value, and index only short ones. */
final class MariaDbIdiom extends Idiom {
    /** So many characters fit an index and the usual {@code max_sort_length}. */
    private static final int SHORT_TEXT = 100;

    private static final String ONE_ROW = "JSON_TABLE('[1]', '$[*]' COLUMNS (kh_one FOR ORDINALITY)) one";

    MariaDbIdiom(Facts facts) {
        super(facts);
    }

    @Override
    Sql exact(Sql value, SqlType kind, boolean ordered) {
        if (kind.type().isText()) {
            facts.requireNone(
                    Sql.of("SELECT 1 FROM DUAL WHERE @@max_sort_length < 1024"),
                    "the database's max_sort_length is below 1024");
            return unpadded(value, kind).between("CAST(", " AS BINARY)");
        }
        return kind.type().isTime() ? value.between("CAST(", " AS DATETIME(6))") : value;
    }

    private static Sql unpadded(Sql value, SqlType kind) {
        Sql text = value.between("CONVERT(", " USING utf8mb4)");
        return kind == SqlType.CHAR ? text.between("RTRIM(", ")") : text;
    }

    @Override
    void requireComparable(Value.Stored stored, boolean ordered) {
        super.requireComparable(stored, ordered);
        SqlColumn column = stored.column();
        // A YEAR takes 24 for 2024, and a DOUBLE(m, d) is compared after rounding. A BIT is bytes in some expressions.
        if (column.typeName().equals("year")
                || (column.typeName().equals("bit") && column.kind() != SqlType.BOOLEAN)
                || (column.kind() == SqlType.DOUBLE && column.scale() > 0 && column.scale() < 31)) {
            throw incomparable(stored);
        }
        if (ordered && column.kind().type().isText() && !isShort(stored)) {
            String bytes = exact(Sql.of(stored.side().quoted(stored.position())), column.kind(), true)
                    .text();
            facts.requireNone(
                    stored.side().failing(stored.position(), "LENGTH(" + bytes + ") + 8 < @@max_sort_length"),
                    stored.described() + " has text that is longer than the database's max_sort_length");
        }
    }

    private static boolean isShort(Value.Stored stored) {
        return stored.column().precision() > 0 && stored.column().precision() <= SHORT_TEXT;
    }

    @Override
    List<Sql> forms(Value value, Match.Key key, boolean nullsEqual) {
        Sql exact = exact(value, false);
        return kind(value).type().isText() ? List.of(exact.between("UNHEX(SHA2(", ", 256))"), exact) : List.of(exact);
    }

    @Override
    String equality(boolean nullsEqual) {
        return nullsEqual ? " <=> " : " = ";
    }

    @Override
    Sql ordering(Sql exact, boolean descending, boolean nullsFirst) {
        Sql item = exact.plus(descending ? " DESC" : "");
        return nullsFirst != descending
                ? item
                : exact.plus(nullsFirst ? " IS NULL DESC, " : " IS NULL, ").plus(item);
    }

    /** A window without an order sorts the rows by their first column. */
    @Override
    String numbering(Side source) {
        List<OrderItem> items = source.relation().orderItems();
        if (items == null) {
            facts.requireNone(
                    Sql.of("SELECT 1 FROM (SELECT ROWNUM() AS n) w WHERE n IS NULL"),
                    "the source's ORDER BY names something other than its columns, and the database cannot keep that order in a join");
            return "ROWNUM()";
        }
        StringJoiner order = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
        for (OrderItem item : items) {
            order.add(source.quoted(item.column()) + (item.descending() ? " DESC" : ""));
        }
        return "ROW_NUMBER() OVER (" + order + ")";
    }

    /**
     * For some seconds after a table is filled, its statistics may still say that it is empty, and the join would then get no
     * index. A JSON_TABLE of one row changes no result, but is expected to have dozens.
     */
    @Override
    Sql joinable(List<Sql> items, Sql from, List<Sql> conditions) {
        boolean hasJsonTable = facts.hasNone(Sql.of("SELECT 1 FROM " + ONE_ROW + " WHERE kh_one > 1"));
        return super.joinable(items, hasJsonTable ? from.plus(" CROSS JOIN " + ONE_ROW) : from, conditions)
                .plus(" LIMIT 18446744073709551615");
    }

    @Override
    Sql written(Sql value, SqlType kind, SqlColumn to) {
        return kind == SqlType.TEXT || kind == SqlType.CHAR ? unpadded(value, kind) : value;
    }

    @Override
    @Nullable
    String readable(Value.Stored stored, String quoted) {
        return switch (stored.column().kind()) {
            case BOOLEAN -> quoted + " IN (0, 1)";
            case DATE, TIMESTAMP -> "YEAR(" + quoted + ") > 0 AND TO_DAYS(" + quoted + ") IS NOT NULL";
            default -> null;
        };
    }

    @Override
    String indirectReaders() {
        return "SELECT table_name FROM information_schema.views WHERE table_schema NOT IN ('sys', 'mysql')"
                + " UNION SELECT routine_name FROM information_schema.routines WHERE routine_schema NOT IN ('sys', 'mysql')";
    }

    @Override
    String consequentialTables() {
        return "SELECT event_object_table FROM information_schema.triggers WHERE event_manipulation = 'DELETE'"
                + " UNION SELECT referenced_table_name FROM information_schema.referential_constraints";
    }
}
