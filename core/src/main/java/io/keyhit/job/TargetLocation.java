package io.keyhit.job;

import io.keyhit.flow.Operator;
import io.keyhit.value.Schema;
import java.util.function.Function;

/** Where a target's rows go. */
public sealed interface TargetLocation permits OutputSpec, LoadSpec, Nowhere, TargetLocation.Supplied {
    /** To the calling program. */
    record Supplied(Function<Schema, Operator> opener) implements TargetLocation {}
}
