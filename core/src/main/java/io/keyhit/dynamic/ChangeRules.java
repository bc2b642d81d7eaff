package io.keyhit.dynamic;

import io.keyhit.expression.Evaluator;
import io.keyhit.job.DynamicSpec;
import io.keyhit.lookup.PairTests;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step does to a dynamic cache. Its expressions are evaluated on pairs of an incoming row and a cached one.
 *
 * @param pairColumns the columns of those pairs
 * @param values for the key, for what {@code set} fills, and for a version's {@code from} and {@code to}, which are both the row's time
 * @param readsCache whether any of the values depends on the cached row
 * @param condition the part of the lookup's condition that names the reference
 */
public record ChangeRules(
        DynamicSpec spec,
        List<PairTests.Source> pairColumns,
        Roles.Values values,
        boolean readsCache,
        @Nullable Evaluator condition,
        @Nullable Evaluator updateWhen) {}
