package io.keyhit;

import io.keyhit.job.Key;
import io.keyhit.job.Node;
import java.util.List;
import java.util.Map;

/** One of a job's steps. Those without a method here are made by {@link #of}. */
public final class Step extends Declaration<Step> {
    private Step(List<Node.Entry> entries) {
        super(entries);
    }

    @Override
    Step copyWith(List<Node.Entry> others) {
        return new Step(others);
    }

    /** Any step, as in {@code of("sort", List.of("day DESC"))}. See {@link #with} for the values. */
    public static Step of(String kind, Object value) {
        return new Step(List.of()).with(kind, value);
    }

    /** Applies the job's lookup of that name. */
    public static Step lookup(String name) {
        return of(Key.LOOKUP.toString(), name);
    }

    /** Computes a column. */
    public static Step derive(String column, String expression) {
        return of(Key.DERIVE.toString(), Map.of(column, expression));
    }

    /** Keeps the rows that meet an expression. */
    public static Step filter(String condition) {
        return of(Key.FILTER.toString(), condition);
    }
}
