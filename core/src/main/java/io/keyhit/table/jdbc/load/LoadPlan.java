package io.keyhit.table.jdbc.load;

import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.util.List;

/**
 * What is to be done to a table with rows whose values have been through a {@link Fit}.
 *
 * @param fields one for each column of the rows
 * @param keys positions among the fields
 * @param where the rows that {@code replace} deletes, what those of an {@code append} must meet or, without any values,
 *     those that keys may find; empty for all
 * @param needsRow whether a key that the table lacks stops the run
 * @param allowsNoRows whether {@code replace} may leave nothing in place of what it deletes
 */
public record LoadPlan(
        TargetTable table,
        Mode mode,
        List<Field> fields,
        List<Integer> keys,
        Sql where,
        boolean needsRow,
        boolean allowsNoRows) {
    /** The table's column at a position, as it was known when the job was planned. */
    public record Field(int position, SqlColumn column) {}

    /** The columns that are written, in the order of the rows' own. */
    public List<SqlColumn> columns() {
        return fields.stream().map(Field::column).toList();
    }

    public LoadPlan meeting(Sql condition) {
        return new LoadPlan(table, mode, fields, keys, condition, needsRow, allowsNoRows);
    }
}
