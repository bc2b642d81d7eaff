package io.keyhit.profile;

import io.keyhit.step.Pardons;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found in a job's tables and keys. The same input gives the same findings, whatever the threads.
 *
 * @param badRows the source's rows that failed in a step
 * @param obstacle why the source's rows could not be taken through the steps, or null if they were
 */
public record Profile(
        List<TableFacts> tables,
        List<LookupFacts> lookups,
        BadRows badRows,
        @Nullable String obstacle) {
    /** Rows that were left out, and what is wrong with the first few. */
    public record BadRows(long count, List<String> examples) {
        static BadRows of(Pardons pardons) {
            return new BadRows(pardons.count(), pardons.examples());
        }
    }

    /** A value and how often it occurs. A count that is not exact is a lower bound. */
    public record Frequent(String value, Count count) {}

    /** A table. Its {@code rows} are those that are not bad, and its {@code roles} what the job uses it as. */
    public record TableFacts(String name, List<String> roles, long rows, BadRows badRows, List<ColumnFacts> columns) {}

    /**
     * A column. Its lengths are in characters, of the values that are not NULL.
     *
     * @param spelling how its dates are written, or empty
     * @param misfits the values past the first rows that do not fit the type inferred from those
     */
    public record ColumnFacts(
            String name,
            String type,
            boolean inferred,
            String spelling,
            long nulls,
            Count distinct,
            int shortest,
            int longest,
            double meanLength,
            List<Frequent> patterns,
            List<Frequent> commonest,
            BadRows misfits) {}

    /**
     * One way in which a lookup compares its reference.
     *
     * @param rows the reference's rows after its filter and steps
     * @param unmatchable those that nothing can match, for a NULL or a term on the reference alone
     * @param duplicates the groups of rows that agree in the keys and in the bounds
     * @param keys null without an equality, or if the source's rows did not get here
     */
    public record LookupFacts(
            String name,
            String table,
            List<String> keyNames,
            List<String> boundNames,
            long rows,
            long unmatchable,
            BadRows badRows,
            Groups duplicates,
            @Nullable Overlaps overlaps,
            @Nullable SharedKeys keys,
            @Nullable Groups blocks) {}

    /**
     * Rows grouped by some values.
     *
     * @param repeated the groups of more than one row
     * @param repeatedRows the rows in those
     */
    public record Groups(long rows, Count distinct, Count repeated, Count repeatedRows, List<Frequent> largest) {}

    /** The rows whose range starts within another of the same key, and those whose range holds no value. */
    public record Overlaps(Count rows, long empty, List<String> examples) {}

    /**
     * The equality keys of both sides.
     *
     * @param probes the incoming rows that ask for a match, those with a NULL key included
     * @param probesFound those whose key the reference has
     * @param common the distinct keys that both sides have
     */
    public record SharedKeys(
            long probes,
            long nullProbes,
            Count probesFound,
            Count incoming,
            Count reference,
            Count common,
            List<Frequent> missing,
            List<NearMiss> nearMisses) {}

    /** Incoming keys that would match but for some differences, with an example and what makes them match. */
    public record NearMiss(
            String difference, Count keys, Count rows, String incoming, String reference, String setting) {}
}
