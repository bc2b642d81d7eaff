package io.keyhit.plan;

import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.value.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has a database choose the reference rows whose keys its source has. */
final class SemiJoin {
    private SemiJoin() {}

    /**
     * The condition, or null unless the source is a table of the same database and the keys are plain columns of both. Text
     * is left out: two columns may have collations that the database will not compare.
     */
    static @Nullable Sql of(Reference reference, Table source) {
        JdbcTable table = reference.database();
        if (table == null
                || !(source instanceof JdbcTable own)
                || own.relation().table() == null
                || !own.relation().database().equals(table.relation().database())) {
            return null;
        }
        if (reference.sites().size() > 1 || reference.spec().collation().nullsEqual()) {
            return null;
        }
        Site site = reference.sites().get(0);
        Database database = table.relation().database();
        List<Sql> conditions = new ArrayList<>();
        for (KeyQuery.Equal key : reference.keyQuery(site.access()).equalities()) {
            Column incoming = site.keyColumns().get(key.key());
            // A column that has the lineage of the source's has none but its values.
            int position = incoming == null
                    ? -1
                    : own.schema().columns().stream()
                            .map(Column::lineage)
                            .toList()
                            .indexOf(incoming.lineage());
            SqlColumn column = key.column().column();
            if (position >= 0
                    && own.column(position).kind() == column.kind()
                    && !column.kind().type().isText()
                    && database.dialect().compares(own.column(position))) {
                conditions.add(own.relation()
                        .select(database.quote(own.column(position).name()), List.of(), false)
                        .between(database.quote(column.name()) + " IN (", ")"));
            }
        }
        return conditions.isEmpty() ? null : Sql.join(" AND ", conditions);
    }
}
