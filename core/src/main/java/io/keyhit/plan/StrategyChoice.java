package io.keyhit.plan;

import io.keyhit.job.LookupSpec;
import io.keyhit.job.Strategy;
import io.keyhit.table.jdbc.JdbcTable;
import org.jspecify.annotations.Nullable;

/**
 * The strategy of one lookup.
 *
 * @param reason why, as the rest of a sentence
 */
record StrategyChoice(Strategy strategy, String reason) {
    /** The job's own choice, which must be able to serve; else the command's, if it can; else the planner's. */
    static StrategyChoice of(Reference reference, Strategy asked, Pushdown pushdown) {
        LookupSpec.Wish wish = reference.spec().strategy();
        Strategy wanted = wish == null ? asked : wish.strategy();
        String obstacle = obstacle(wanted, reference, pushdown);
        if (obstacle != null && wish != null) {
            throw wish.place()
                    .mistake("the strategy " + wanted + " cannot serve lookup " + reference.name() + ": " + obstacle
                            + ". Leave strategy out, and Keyhit chooses one that can.");
        }
        if (obstacle != null) {
            return new StrategyChoice(Strategy.CACHED, wanted + " cannot serve it: " + obstacle);
        }
        return wanted == Strategy.AUTO
                ? new StrategyChoice(Strategy.CACHED, "it is the default")
                : new StrategyChoice(wanted, wish == null ? "the command asks for it" : "the job asks for it");
    }

    /** Why a strategy cannot serve a lookup, or null if it can. */
    private static @Nullable String obstacle(Strategy strategy, Reference reference, Pushdown pushdown) {
        if (strategy != Strategy.AUTO && strategy != Strategy.CACHED) {
            if (reference.dynamic() != null || reference.persistence() != null) {
                return "it is " + (reference.dynamic() == null ? "persistent" : "dynamic")
                        + ", which takes a cache of its whole reference";
            }
            if (reference.allNeeds().stream().anyMatch(needed -> needed.dynamic() != null)) {
                return "it calls a dynamic lookup, so its reference has to be read before the first row changes that";
            }
        }
        return switch (strategy) {
            case AUTO, CACHED -> null;
            case SPARSE, RELOAD -> queryObstacle(strategy, reference);
            case PUSHDOWN -> pushdown.obstacle(reference);
            case PARTITIONED, MERGE, BLOCKED -> "this version of Keyhit does not support it";
        };
    }

    private static @Nullable String queryObstacle(Strategy strategy, Reference reference) {
        JdbcTable table = reference.database();
        if (table == null) {
            return reference.table() instanceof JdbcTable
                    ? "its reference has steps, which need all of its rows"
                    : "its reference is a file, which cannot be queried";
        }
        if (table.relation().orderItems() == null) {
            return "its query's ORDER BY names something other than the query's columns, so only the database knows the order of matches";
        }
        if (!table.isRestrictable()) {
            return "the database cannot select from its query";
        }
        for (Access access : reference.accesses()) {
            if (strategy == Strategy.SPARSE
                    && access.keyQuery(table, reference.spec().collation()).isEmpty()) {
                return "the database can compare none of its terms as Keyhit does, which takes a plain column of its own type, and text neither in a range nor under ignore_case";
            }
        }
        return null;
    }
}
