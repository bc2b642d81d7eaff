package io.keyhit.cache;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All that decides which rows a cache has and in what order it gives them.
 *
 * @param aspects the {@link Digest} of each part of the definition, by the words that a message names it with
 * @param ways its indexes
 * @param columns the stored columns
 */
public record Recipe(Map<String, String> aspects, List<Way> ways, List<Stored> columns) {
    /** The aspect of the checks that its keys after the sample have passed. They depend on the source's sample too. */
    public static final String LATE_CHECKS = "how its keys after the first 10,000 rows are checked";

    /**
     * One way in which the reference is compared.
     *
     * @param terms a digest of the terms and their types
     * @param order a digest of {@code order_by} and of the direction
     * @param tieBreakers the {@link Names#key}s of the columns that order what that leaves equal
     */
    public record Way(String terms, String order, List<String> tieBreakers) {}

    public record Stored(String name, Type type) {}

    /** The number of the index that has a way's terms, or -1. */
    public int indexFor(Way wanted) {
        return ways.stream().map(Way::terms).toList().indexOf(wanted.terms());
    }

    /**
     * Why this cache would not give the rows of a fresh build from another recipe, or null if it would. It leaves {@link #LATE_CHECKS} to the caller.
     *
     * @param isUnique whether no key of the index of a number has several rows, so that their order cannot matter
     */
    public @Nullable String difference(Recipe wanted, IntPredicate isUnique) {
        for (Map.Entry<String, String> aspect : wanted.aspects.entrySet()) {
            if (!aspect.getKey().equals(LATE_CHECKS) && !aspect.getValue().equals(aspects.get(aspect.getKey()))) {
                return "it differs in " + aspect.getKey();
            }
        }
        for (Way way : wanted.ways) {
            int index = indexFor(way);
            if (index < 0) {
                return "it differs in the terms of its match, or their types";
            }
            Way own = ways.get(index);
            boolean sameOrder = own.order().equals(way.order())
                    && Collections.indexOfSubList(own.tieBreakers(), way.tieBreakers()) == 0;
            if (!sameOrder && !isUnique.test(index)) {
                return "it differs in the order of matches";
            }
        }
        for (Stored column : wanted.columns) {
            if (columns.stream()
                    .noneMatch(own -> Names.same(own.name(), column.name()) && own.type() == column.type())) {
                return "it lacks the column " + column.name();
            }
        }
        return null;
    }
}
