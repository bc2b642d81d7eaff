package io.keyhit.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared target. One marked {@code otherwise} takes the rows that met no other {@code when}. */
public record TargetSpec(
        TargetLocation location,
        @Nullable Code when,
        boolean otherwise,
        List<StepSpec> steps,
        @Nullable List<Text> columns) {}
