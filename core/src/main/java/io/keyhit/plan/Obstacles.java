package io.keyhit.plan;

import io.keyhit.job.Job;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Strategy;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.table.Table;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.jdbc.JdbcTable;
import org.jspecify.annotations.Nullable;

/** Says why a strategy cannot serve a lookup. */
record Obstacles(Job job, Table source, Pipeline main, Pushdown pushdown, Strategy asked) {
    /** The reason as the rest of a sentence, or null if it can. */
    @Nullable
    String to(Strategy strategy, Reference reference) {
        if (strategy == Strategy.AUTO || strategy == Strategy.CACHED) {
            return null;
        }
        if (reference.lastingKind() != null) {
            return "it is " + reference.lastingKind() + ", which takes a cache of its whole reference";
        }
        if (reference.allNeeds().stream().anyMatch(needed -> needed.dynamic() != null)) {
            return "it calls a dynamic lookup, so its reference has to be read before the first row changes that";
        }
        if (reference.table() instanceof JdbcTable table && table.relation().orderItems() == null) {
            return "its query's ORDER BY names something other than the query's columns, so only the database knows the order of matches";
        }
        return switch (strategy) {
            case SPARSE, RELOAD -> toQueries(strategy, reference);
            case BLOCKED -> toBlocked(reference);
            case MERGE -> toMerge(reference);
            case PUSHDOWN -> pushdown.obstacle(reference);
            default -> null;
        };
    }

    private static @Nullable String toQueries(Strategy strategy, Reference reference) {
        JdbcTable table = reference.database();
        if (table == null) {
            return reference.table() instanceof JdbcTable
                    ? "its reference has steps, which need all of its rows"
                    : "its reference is a file, which cannot be queried";
        }
        if (!table.isRestrictable()) {
            return "the database cannot select from its query";
        }
        for (Access access : reference.accesses()) {
            if (strategy == Strategy.SPARSE && reference.keyQuery(access).isEmpty()) {
                return "the database can compare none of its terms as Keyhit does, which takes a plain column of its own type, and text neither in a range nor under ignore_case";
            }
        }
        return null;
    }

    private @Nullable String toBlocked(Reference reference) {
        String obstacle = toRehearsal(reference);
        if (obstacle == null && reference.sites().stream().anyMatch(site -> site.blocks(reference) == null)) {
            return "its match has no equality term to gather the keys of. Name one in blocking_key";
        }
        return obstacle;
    }

    /** Why the source cannot be taken through the steps before a lookup twice, with the same probes. */
    @Nullable
    String toRehearsal(Reference reference) {
        if (!source.isRepeatable() && !(source instanceof FileTable)) {
            return "its keys come from a program, and cannot be gathered beforehand";
        }
        int last = -1;
        for (Site site : reference.sites()) {
            Pipeline.Applied step = main.stepOf(site);
            if (step == null) {
                return "it is called from an expression, or used in the steps of a target or a reference, where its keys cannot be gathered beforehand";
            }
            last = Math.max(last, main.applied().indexOf(step));
        }
        if (hasUnionBefore(last)) {
            return "it comes after a union, whose table is read only once";
        }
        for (Reference earlier : main.applied().get(last).usedSoFar()) {
            Strategy wished = earlier.spec().strategy() == null
                    ? asked
                    : earlier.spec().strategy().strategy();
            if (!earlier.equals(reference)
                    && (earlier.dynamic() != null || (wished == Strategy.RELOAD && earlier.database() != null))) {
                return "its keys may depend on lookup " + earlier.name() + ", which need not give the same rows twice";
            }
        }
        return pushdown.isWanted() ? "the source is joined in its database, and is read only once" : null;
    }

    /** Whether the probes come in the same order each time, and each has a key to partition by. */
    boolean allowParts(Reference reference) {
        return source instanceof FileTable
                && toRehearsal(reference) == null
                && reference.accesses().stream().allMatch(Access::hasKeys);
    }

    private @Nullable String toMerge(Reference reference) {
        if (!job.source().sorted() || !reference.spec().reference().sorted()) {
            return "merge needs sorted: true on the source and on the reference";
        }
        if (reference.sites().size() > 1 || main.stepOf(reference.sites().get(0)) == null) {
            return "merge serves one step of the job, and it is used more than once, called, or used in the steps of a target or a reference";
        }
        if (hasUnionBefore(main.applied().indexOf(main.stepOf(reference.sites().get(0))))) {
            return "it comes after a union, after which the rows need not be sorted";
        }
        if (!reference.spec().reference().steps().isEmpty()) {
            return "its reference has steps, after which it need not be sorted";
        }
        return reference.accesses().get(0).hasKeys() ? null : "its match has no equality term to be sorted by";
    }

    private boolean hasUnionBefore(int step) {
        boolean any = false;
        for (Pipeline.Applied before : main.applied().subList(0, step)) {
            any |= before.spec() instanceof StepSpec.Union;
        }
        return any;
    }
}
