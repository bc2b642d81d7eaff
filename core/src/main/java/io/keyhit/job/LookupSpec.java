package io.keyhit.job;

import io.keyhit.data.Names;
import io.keyhit.error.Place;
import io.keyhit.value.Collation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A declared lookup.
 *
 * @param returned null for each reference column that {@code match} does not name
 * @param warnsOfMultiple whether the job leaves the choice among several matches unsaid
 * @param strategy null if the lookup names none
 * @param written each key's value as text, by which a persistent cache tells whether a definition has changed
 */
public record LookupSpec(
        Text name,
        TableSpec reference,
        List<Code> match,
        @Nullable List<Text> returned,
        List<Default> defaults,
        @Nullable Text found,
        @Nullable Code condition,
        Policies policies,
        List<Text> orderBy,
        boolean nullsLow,
        Collation collation,
        NullBounds nullBounds,
        boolean warnsOfMultiple,
        @Nullable Wish strategy,
        Partitioning partitioning,
        List<Code> blockingKey,
        @Nullable PersistSpec persist,
        @Nullable DynamicSpec dynamic,
        Map<Key, String> written) {
    public boolean writesBack() {
        return dynamic != null && dynamic.writeBack();
    }
    /** A strategy that the job names, and where. */
    public record Wish(Strategy strategy, Place place) {}
    /**
     * A returned column's value for rows without a match.
     *
     * @param value as it was written
     */
    public record Default(Text column, Kind kind, Text value) {
        /** What the value stands for. */
        public enum Kind {
            CONSTANT,
            NULL,
            PARAMETER,
            SYSDATE;

            /** What a value stands for if it has no quotes around it. */
            public static Kind ofUnquoted(String written) {
                if (Names.same(written, "NULL")) {
                    return NULL;
                }
                if (Names.same(written, "SYSDATE")) {
                    return SYSDATE;
                }
                return written.startsWith("$$") && written.matches("\\$\\$[\\p{L}\\p{N}_]+") ? PARAMETER : CONSTANT;
            }
        }
    }

    /** What a NULL bound of a range means. */
    public enum NullBounds {
        /** No bound, but a row with neither bound is taken for a mistake. */
        UNSAID,
        OPEN,
        NEVER
    }
}
