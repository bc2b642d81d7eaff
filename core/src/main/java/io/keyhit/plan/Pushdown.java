package io.keyhit.plan;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.KeyhitException.Owner;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Policies;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Strategy;
import io.keyhit.plan.bind.CarryBinder;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.pushdown.Facts;
import io.keyhit.pushdown.Insertion;
import io.keyhit.pushdown.Join;
import io.keyhit.pushdown.JoinedSource;
import io.keyhit.pushdown.JoinedStep;
import io.keyhit.pushdown.Obstacle;
import io.keyhit.step.Settler;
import io.keyhit.table.Table;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.load.LoadPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds which of a bound job's lookups the source's database can do, and leaves those to it. */
final class Pushdown {
    private final Job job;
    private final Table source;
    private final Pipeline main;
    private final Context context;
    private final Set<Reference> wished = new LinkedHashSet<>();
    private @Nullable Facts facts;
    private @Nullable PushedSteps installed;
    private @Nullable Insertion insertion;
    private @Nullable JoinedSource joinedSource;
    private String loading = "";

    /** What comes of trying some lookups: the join of those that can be pushed, if any can, and why the rest cannot. */
    private record Attempt(@Nullable PushedSteps steps, Map<Reference, String> obstacles) {}

    /** All of the job must have been bound. {@code asked} is the command's strategy. */
    Pushdown(Job job, Table source, Pipeline main, Strategy asked, Context context) {
        this.job = job;
        this.source = source;
        this.main = main;
        this.context = context;
        for (Reference reference : context.lookups().used()) {
            LookupSpec.Wish wish = reference.spec().strategy();
            if ((wish == null ? asked : wish.strategy()) == Strategy.PUSHDOWN) {
                wished.add(reference);
            }
        }
    }

    /**
     * Why a lookup could not be pushed down beside those that are wished for, or null if it could. It changes nothing, but may
     * read the tables, since some proofs rest on their values.
     */
    @Nullable
    String obstacle(Reference reference) {
        Set<Reference> candidates = new LinkedHashSet<>(wished);
        candidates.add(reference);
        return attempt(candidates).obstacles().get(reference);
    }

    /** Whether some lookup asks for it and is not plainly ruled out. */
    boolean isWanted() {
        return wished.stream().anyMatch(reference -> plainObstacle(reference) == null);
    }

    private Attempt attempt(Set<Reference> candidates) {
        Map<Reference, String> obstacles = new HashMap<>();
        Set<Reference> left = new LinkedHashSet<>();
        for (Reference reference : candidates) {
            String obstacle = plainObstacle(reference);
            if (obstacle == null) {
                left.add(reference);
            } else {
                obstacles.put(reference, obstacle);
            }
        }
        // A lookup that stays behind may take others with it, so the rest start again.
        while (!left.isEmpty()) {
            PushedSteps steps = null;
            try {
                JdbcTable table = (JdbcTable) source;
                facts = facts == null ? new Facts(table.relation().database()) : facts;
                steps = new PushedSteps(job, new Join(table, facts), main.declared(), context);
                steps.follow(leadingSteps(), left);
                return new Attempt(steps, obstacles);
            } catch (Obstacle obstacle) {
                Reference blamed = steps == null ? null : steps.current();
                for (Reference reference : blamed == null ? List.copyOf(left) : List.of(blamed)) {
                    obstacles.put(reference, obstacle.reason());
                    left.remove(reference);
                }
            }
        }
        return new Attempt(null, obstacles);
    }

    /** The steps that still see the source's own rows. */
    private List<Pipeline.Applied> leadingSteps() {
        return main.applied().stream()
                .takeWhile(step -> !(step.spec() instanceof StepSpec.Sort
                        || step.spec() instanceof StepSpec.Aggregate
                        || step.spec() instanceof StepSpec.Repeat
                        || step.spec() instanceof StepSpec.Union
                        || CarryBinder.readsPrevious(step.spec())))
                .toList();
    }

    /** An obstacle that takes no look at the terms. */
    private @Nullable String plainObstacle(Reference reference) {
        if (!(source instanceof JdbcTable table)) {
            return "the source is a file, which a database cannot join";
        }
        if (!(reference.table() instanceof JdbcTable other)) {
            return "its reference is a file, which a database cannot join";
        }
        if (!other.relation().database().equals(table.relation().database())) {
            return "its reference is on another connection than the source";
        }

        if (reference.lastingKind() != null) {
            return "it is " + (reference.dynamic() == null ? "persistent" : "dynamic") + ", which takes a cache";
        }
        if (reference.database() == null) {
            return "its reference has steps, which only Keyhit can run";
        }
        Policies policies = reference.spec().policies();
        if (policies.rejecting() != null
                || policies.onMiss() == Policies.Action.FAIL
                || policies.onUnmet() == Policies.Action.FAIL
                || policies.onMultiple() == Policies.OnMultiple.FAIL) {
            return "a join cannot reject a row or fail on one";
        }
        if (job.expect().maxMisses() != null) {
            return "a join does not count its misses, which max_misses needs";
        }
        if (other.relation().orderItems() == null) {
            return "its query's ORDER BY names something other than the query's columns, an order that a join does not keep";
        }
        long steps = leadingSteps().stream()
                .filter(step -> step.use() != null && step.use().reference().equals(reference))
                .count();
        return steps < reference.sites().size()
                ? "it is called from an expression, or used after a sort or an aggregate, a repeat, a union or PREVIOUS, or in the steps of a target or a reference"
                : null;
    }

    /** Puts the join in the place of the lookups that are wished for and can be pushed, and returns the source to read. */
    Table install(List<LoadPlan> loads) {
        PushedSteps steps = attempt(wished).steps();
        if (steps == null) {
            return source;
        }
        installed = steps;
        if (!loads.isEmpty()) {
            try {
                insertion = PushedLoad.of(job, steps, main, loads.get(0), context);
                loading = "the database writes the rows itself";
            } catch (Obstacle obstacle) {
                loading = "the joined rows pass through Keyhit because " + obstacle.reason();
            } catch (KeyhitException e) {
                if (e.owner() == Owner.MACHINE) {
                    throw e;
                }
                loading = "the joined rows pass through Keyhit because of this: " + e.getMessage();
            }
        }
        JoinedSource joined = new JoinedSource(steps.join(), main.rules().tally());
        for (PushedSteps.Joined step : steps.joined()) {
            String name = step.reference().name();
            Settler settler = main.rules().settler(name, "lookup " + name);
            main.replace(step.step(), next -> new JoinedStep(step.use(), joined, context.conversions(), settler, next));
        }
        joinedSource = joined;
        return joined;
    }

    /** Null unless the database is to write the rows too. */
    @Nullable
    Insertion insertion() {
        return insertion;
    }

    /** The plan's lines on the join, if there is one. */
    List<String> describe() {
        List<String> lines = new ArrayList<>();
        if (joinedSource != null) {
            lines.add("pushdown" + (loading.isEmpty() ? "" : ": " + loading));
            lines.add("  SQL: " + (insertion == null ? joinedSource.statement().text() : insertion.describe()));
        }
        return lines;
    }

    /** Stops the run for a reference row that loading it would have stopped at. */
    void checkReferences() {
        PushedSteps steps = installed;
        if (steps == null) {
            return;
        }
        for (PushedSteps.Joined step : steps.joined()) {
            for (PushedUse.Unbounded range : step.unbounded()) {
                if (steps.join().finds(range.query())) {
                    throw KeyhitException.data(step.reference().table().name() + ": in lookup "
                            + step.reference().name() + ", " + range.complaint());
                }
            }
        }
    }
}
