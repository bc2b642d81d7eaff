package io.keyhit.plan;

import io.keyhit.cache.Recipe;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.keep.Recipes;
import java.util.List;

/** Finds the lookups whose caches would hold the same rows in the same order, so that one is built for all of them. */
final class EqualCaches {
    private EqualCaches() {}

    /** Has each such lookup follow the first of its kind. */
    static void share(List<LookupPlan> lookups, Context context) {
        for (int later = 1; later < lookups.size(); later++) {
            LookupPlan follower = lookups.get(later);
            for (LookupPlan leader : lookups.subList(0, later)) {
                if (leader.mayShareCache()
                        && follower.mayShareCache()
                        && !leader.needs(follower)
                        && areEqual(leader.reference(), follower.reference(), context)) {
                    follower.follow(leader);
                }
            }
        }
    }

    private static boolean areEqual(Reference one, Reference other, Context context) {
        if (!context.tables()
                .identity(one.spec().reference())
                .equals(context.tables().identity(other.spec().reference()))) {
            return false;
        }
        Recipe own = Recipes.of(one, context);
        Recipe theirs = Recipes.of(other, context);
        return own.aspects().equals(theirs.aspects())
                && own.ways().equals(theirs.ways())
                && one.accesses().stream()
                        .map(Access::filters)
                        .toList()
                        .equals(other.accesses().stream().map(Access::filters).toList());
    }
}
