package io.keyhit.pushdown;

import io.keyhit.data.Type;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlRelation;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * A table or a query as one part of a statement. Its columns get names that no other part has, so that they need no
 * qualifier however deep they are nested.
 */
public final class Side {
    private final JdbcTable table;
    private final String prefix;
    private final Set<Integer> selected = new TreeSet<>();

    Side(JdbcTable table, String prefix) {
        if (!table.relation().isNestable()) {
            throw new Obstacle("the database cannot select from " + table.name());
        }
        this.table = table;
        this.prefix = prefix;
    }

    /** Whether Keyhit takes a column's values as the database has them, rather than in a type that the job declares. */
    public boolean isPlain(int position, Type type) {
        SqlColumn stored = relation().columns().get(position);
        return table.column(position).equals(stored) && stored.kind().type() == type;
    }

    JdbcTable table() {
        return table;
    }

    SqlRelation relation() {
        return table.relation();
    }

    String name() {
        return table.name();
    }

    String alias(int position) {
        selected.add(position);
        return prefix + position;
    }

    String quoted(int position) {
        return relation().database().quote(relation().columns().get(position).name());
    }

    /** The names that have been asked for. */
    List<String> aliases() {
        return selected.stream().map(position -> prefix + position).toList();
    }

    /** A query of those columns and some further items. */
    Sql rows(List<String> further, boolean ordered) {
        StringJoiner list = new StringJoiner(", ").setEmptyValue("1 AS " + prefix);
        for (int position : selected) {
            list.add(quoted(position) + " AS " + prefix + position);
        }
        further.forEach(list::add);
        return relation().select(list.toString(), List.of(), ordered);
    }

    /** A query that has a row for each value that is not NULL and for which a condition is not true. */
    Sql failing(int position, String condition) {
        return relation()
                .select(
                        "1",
                        List.of(Sql.of(quoted(position) + " IS NOT NULL AND CASE WHEN " + condition
                                + " THEN 0 ELSE 1 END = 1")),
                        false);
    }
}
