package io.keyhit.table.jdbc.load;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.table.jdbc.SqlType;
import io.keyhit.value.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that a run writes to. */
public class TargetTable {
    private final Database database;
    private final String written;
    private final Map<String, ColumnCheck> declaredChecks;
    private String sql;
    private List<SqlColumn> columns;

    TargetTable(
            Database database,
            String written,
            String sql,
            List<SqlColumn> columns,
            Map<String, ColumnCheck> declaredChecks) {
        this.database = database;
        this.declaredChecks = declaredChecks;
        this.written = written;
        this.sql = sql;
        this.columns = columns;
    }

    public final Database database() {
        return database;
    }

    /** The column that takes one of the rows' columns: that of the same name, or else the one that differs only in case. */
    public final LoadPlan.Field field(Column incoming, Place place) {
        List<String> names = columns.stream().map(SqlColumn::name).toList();
        List<String> alike =
                names.stream().filter(name -> Names.same(name, incoming.name())).toList();
        if (alike.isEmpty()) {
            throw place.mistake(
                    this + " has no column " + incoming.name() + ". " + Wording.suggest(incoming.name(), names)
                            + " To choose or rename the columns that are written, use columns.");
        }
        if (alike.size() > 1 && !alike.contains(incoming.name())) {
            throw place.mistake(this + " has the columns " + Wording.list(alike) + ". Spell " + incoming.name()
                    + " as one of them, with AS in columns.");
        }
        int position = names.indexOf(alike.size() == 1 ? alike.get(0) : incoming.name());
        SqlColumn column = columns.get(position);
        return new LoadPlan.Field(
                position, column.kind() == SqlType.UNTYPED ? column.as(kindOf(incoming.type())) : column);
    }

    /** See {@link LoadDialect#declaredChecks}. */
    final @Nullable ColumnCheck declaredCheck(SqlColumn column) {
        return declaredChecks.get(column.name());
    }

    /** Whether a column changes some values in a way that its type and its {@link Capacity} do not show. */
    public final boolean hasDeclaredCheck(SqlColumn column) {
        return declaredCheck(column) != null;
    }

    static SqlType kindOf(Type type) {
        return switch (type) {
            case NULL, UNTYPED, TEXT -> SqlType.TEXT;
            case NUMBER, INTEGER -> SqlType.DECIMAL;
            case BOOLEAN -> SqlType.BOOLEAN;
            case DATE -> SqlType.DATE;
            case TIMESTAMP -> SqlType.TIMESTAMP;
            case INSTANT -> SqlType.INSTANT;
        };
    }

    /** Its name as the job has it. */
    final String written() {
        return written;
    }

    /** Its name in a statement. */
    public final String sql() {
        return sql;
    }

    /** A field's column as it is now. */
    final SqlColumn column(LoadPlan.Field field) {
        SqlColumn column = columns.get(field.position());
        return column.kind() == SqlType.UNTYPED ? field.column() : column;
    }

    final void become(String newSql, List<SqlColumn> newColumns) {
        sql = newSql;
        columns = newColumns;
    }

    @Override
    public final String toString() {
        return "table " + written + " on " + database.endpoint();
    }
}
