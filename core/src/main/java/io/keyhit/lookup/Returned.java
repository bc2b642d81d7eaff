package io.keyhit.lookup;

import io.keyhit.data.Type;
import io.keyhit.expression.Evaluator;
import org.jspecify.annotations.Nullable;

/**
 * A column that a lookup adds.
 *
 * @param position its position in the reference
 * @param fallback its value in a row that continues without a match, or null for NULL
 */
public record Returned(int position, Type type, @Nullable Evaluator fallback) {}
