package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.plan.TypedTable;
import io.keyhit.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Gathers the facts of a table's columns, in one scan. */
final class TableSurvey implements Operator {
    private static final int FEWEST_A_COLUMN = 16;
    private static final int MOST_A_COLUMN = 1 << 16;

    private final TypedTable table;
    private final List<ColumnSurvey> columns = new ArrayList<>();
    private final AtomicLong rows = new AtomicLong();
    private List<Profile.ColumnFacts> facts = List.of();

    /** All columns together count up to {@code values} values one by one. */
    TableSurvey(TypedTable table, int values) {
        this.table = table;
        int share = values / Math.max(1, table.schema().size());
        int capacity = Math.max(FEWEST_A_COLUMN, Math.min(MOST_A_COLUMN, share));
        for (Column column : table.schema().columns()) {
            columns.add(new ColumnSurvey(column, table.conversions(), capacity));
        }
    }

    @Override
    public void push(Batch batch, Lane lane) {
        rows.addAndGet(batch.rows().count());
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(batch.column(i), batch, lane);
        }
    }

    /** Lets go of the counts, so that a job's tables take their memory one at a time. */
    @Override
    public void finish() {
        facts = columns.stream().map(ColumnSurvey::facts).toList();
        columns.clear();
    }

    Profile.TableFacts facts(String role) {
        return new Profile.TableFacts(
                table.table().name(), List.of(role), rows.get(), Profile.BadRows.of(table.badRows()), facts);
    }
}
