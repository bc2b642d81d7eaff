package io.keyhit.job;

import io.keyhit.error.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lookup's {@code dynamic}: how each row changes its cache.
 *
 * @param set the reference's columns to fill; plain names in their values are incoming ones
 * @param omitsSet whether the job leaves {@code set} out, rather than giving an empty list
 */
public record DynamicSpec(
        List<Assignment> set,
        boolean omitsSet,
        boolean insert,
        boolean update,
        @Nullable Text sequence,
        @Nullable Code updateWhen,
        List<Text> ignoreChanges,
        List<Text> ignoreNulls,
        boolean returnOld,
        Text flag,
        @Nullable History history,
        boolean writeBack,
        Place place) {
    /**
     * Keeps versions, each from its {@code from} up to but not including its {@code to}.
     *
     * @param openEnd what {@code to} holds in the current version, besides NULL
     */
    public record History(
            Text from,
            Text to,
            Code at,
            @Nullable Text openEnd,
            @Nullable Current current,
            List<Text> overwrite) {}

    /** A column that says whether a version is the current one. */
    public record Current(Text column, Text yes, Text no) {}
}
