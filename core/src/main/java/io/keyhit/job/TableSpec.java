package io.keyhit.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source, or a lookup's reference. */
public record TableSpec(
        Location location,
        List<DeclaredType> types,
        @Nullable Code filter,
        List<StepSpec> steps,
        boolean sorted) {
    /** A {@code shared} type was declared for each table that has the column, rather than for this one. */
    public record DeclaredType(Text column, TypeSpec type, boolean shared) {}

    public boolean isInDatabase() {
        return location instanceof Location.Relation;
    }
}
