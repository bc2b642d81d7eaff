package io.keyhit.job;

import java.nio.file.Path;
import java.time.ZoneId;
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
        @Nullable ZoneId timeZone) {}
