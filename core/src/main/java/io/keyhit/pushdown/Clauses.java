package io.keyhit.pushdown;

import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;

/** Puts lists together as SQL. */
public final class Clauses {
    private Clauses() {}

    static Sql select(List<Sql> items, Sql from, List<Sql> conditions) {
        return Sql.join(", ", items).between("SELECT ", " FROM ").plus(from).plus(list(" WHERE ", " AND ", conditions));
    }

    static Sql over(String function, List<Sql> partition, List<Sql> order) {
        return list("PARTITION BY ", ", ", partition)
                .plus(list(partition.isEmpty() ? "ORDER BY " : " ORDER BY ", ", ", order))
                .between(function + " OVER (", ")");
    }

    /** Empty if there are no items. */
    static Sql list(String keyword, String separator, List<Sql> items) {
        return items.isEmpty() ? Sql.EMPTY : Sql.join(separator, items).between(keyword, "");
    }

    public static Sql all(List<Sql> conditions) {
        return conditions.isEmpty() ? Sql.of("1 = 1") : Sql.join(" AND ", conditions);
    }

    /** 1 where a condition is true, and 0 where it is false or NULL. */
    public static Sql flag(Sql condition) {
        return condition.between("CASE WHEN ", " THEN 1 ELSE 0 END");
    }

    /** A list that can be added to. */
    static List<Sql> names(List<String> names) {
        return new ArrayList<>(names.stream().map(Sql::of).toList());
    }
}
