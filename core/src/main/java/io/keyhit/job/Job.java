package io.keyhit.job;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job as it was declared. It has passed every check that needs no file to be opened.
 *
 * @param directory what its paths are relative to
 * @param steps with the default, every lookup in the order written, filled in
 * @param targets with the default, standard output, filled in
 */
public record Job(
        Path directory,
        List<ParameterSpec> parameters,
        List<ConnectionSpec> connections,
        TableSpec source,
        List<LookupSpec> lookups,
        List<StepSpec> steps,
        List<TargetSpec> targets,
        @Nullable OutputSpec rejects,
        Expectations expect,
        boolean rejectsBadRows,
        @Nullable ZoneId timeZone) {
    /** Every table that it reads: the source, the references, and those of unions. */
    public List<TableSpec> tables() {
        List<TableSpec> tables = new ArrayList<>(List.of(source));
        for (LookupSpec lookup : lookups) {
            tables.add(lookup.reference());
        }
        List<StepSpec> all = new ArrayList<>(steps);
        for (TableSpec table : tables) {
            all.addAll(table.steps());
        }
        for (TargetSpec target : targets) {
            all.addAll(target.steps());
        }
        tables.addAll(StepSpec.unitedTables(all));
        return tables;
    }
}
