package io.keyhit.plan.bind;

import io.keyhit.error.Place;
import io.keyhit.job.LoadSpec;
import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.job.Text;
import io.keyhit.plan.setup.Tables;
import io.keyhit.step.Derive;
import io.keyhit.table.jdbc.Database;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.load.Catalog;
import io.keyhit.table.jdbc.load.Fit;
import io.keyhit.table.jdbc.load.LoadPlan;
import io.keyhit.table.jdbc.load.TargetTable;
import io.keyhit.value.Column;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;

/** Binds the targets that are database tables: finds each table, and its columns for those of the rows. */
public final class TableTargets {
    private final Tables tables;
    private final boolean allowsNoRows;
    private final Catalog catalog;

    public TableTargets(Tables tables, boolean allowsNoRows) {
        this.tables = tables;
        this.catalog = tables.catalog();
        this.allowsNoRows = allowsNoRows;
    }

    /** Ends a target's pipeline with the step that gives each value its column's type. */
    public LoadPlan bind(LoadSpec spec, Pipeline pipeline, Conversions conversions) {
        if (spec.mode() == Mode.DELETE) {
            keepOnly(keys(spec, pipeline), pipeline);
        }
        Schema rows = pipeline.schema();
        List<Integer> keys = keys(spec, pipeline);
        Place place = spec.table().place();
        if (spec.mode() == Mode.UPDATE && keys.size() == rows.size()) {
            throw place.mistake("the target has no column besides its keys, so there is nothing to update.");
        }
        Database database = tables.database(spec.connection());
        Text name = new Text(tables.parameters().expand(spec.table()), place);
        TargetTable table =
                spec.mode() == Mode.CREATE ? catalog.create(database, name, rows) : catalog.find(database, name);
        List<LoadPlan.Field> fields = new ArrayList<>();
        List<Derive.Output> fits = new ArrayList<>();
        for (Column column : rows.columns()) {
            LoadPlan.Field field = table.field(column, place);
            fits.add(new Derive.Output(
                    fields.size(), Fit.of(column, fields.size(), field.column(), table, conversions, place)));
            fields.add(field);
        }
        pipeline.compute(fits, "target", "");
        Sql where = spec.where() == null
                ? Sql.EMPTY
                : catalog.condition(table, spec.where(), tables.parameters().forSql());
        return new LoadPlan(table, spec.mode(), fields, keys, where, spec.needsRow(), allowsNoRows);
    }

    private static List<Integer> keys(LoadSpec spec, Pipeline pipeline) {
        return spec.keys().stream()
                .map(key -> ColumnLists.position(key.value(), key.place(), pipeline.schema(), "the target's columns"))
                .distinct()
                .toList();
    }

    private static void keepOnly(List<Integer> positions, Pipeline pipeline) {
        pipeline.project(
                positions.stream().mapToInt(Integer::intValue).toArray(),
                positions.stream().map(pipeline.schema()::column).toList(),
                pipeline.owner());
    }
}
