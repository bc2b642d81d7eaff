package io.keyhit.plan;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Names;
import io.keyhit.error.Messages;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Policies;
import io.keyhit.job.StepSpec;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Writers;
import io.keyhit.step.Pardons;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job bound as for a run, but to be watched: it writes nothing, and leaves out the rows that would stop it. */
public final class DryRun implements AutoCloseable {
    private static final Writers.OfRows NO_WRITERS = (destination, columns, isRejects) -> Operator.NOWHERE;

    private final Job job;
    private final Plan plan;
    private final TypedTable source;
    private final List<WatchedLookup> lookups = new ArrayList<>();
    private final Map<String, TypedTable> unused = new LinkedHashMap<>();
    private final Pardons badRows = new Pardons(false);

    public static DryRun of(Job job, Settings settings, Workers workers, Messages messages) {
        Plan plan = Plan.of(HarmlessJob.of(job), settings, workers, messages, false);
        try {
            return new DryRun(job, plan);
        } catch (RuntimeException e) {
            plan.close();
            throw e;
        }
    }

    private DryRun(Job job, Plan plan) {
        Context context = plan.context();
        this.job = job;
        this.plan = plan;
        this.source = new TypedTable(plan.source(), job.source(), context);
        context.lookups().used().forEach(reference -> lookups.add(new WatchedLookup(reference, context)));
        for (LookupSpec lookup : job.lookups()) {
            if (plan.unusedLookups().contains(lookup.name().value())) {
                unused.put(
                        lookup.name().value(),
                        new TypedTable(context.tables().open(lookup.reference(), false), lookup.reference(), context));
            }
        }
    }

    public TypedTable source() {
        return source;
    }

    /** The lookups that are used, in the order written. */
    public List<WatchedLookup> lookups() {
        return lookups;
    }

    /** The same, each after those that it calls. */
    public List<WatchedLookup> lookupsByNeed() {
        return lookups.stream()
                .sorted(Comparator.comparingInt(
                        lookup -> lookup.reference().allNeeds().size()))
                .toList();
    }

    /** The tables of the lookups that nothing uses, by the lookup's name. */
    public Map<String, TypedTable> unused() {
        return unused;
    }

    /** The source's rows that failed in a step. */
    public Pardons badRows() {
        return badRows;
    }

    /** Loads the references whose answers decide what reaches another lookup. Returns why one cannot be, or null. */
    public @Nullable String load() {
        plan.tally().pardon(new Pardons(false));
        lookups.forEach(lookup ->
                lookup.reference().table().makeRepeatable(plan.context().room().scratch()));
        List<WatchedLookup> inert =
                lookups.stream().filter(lookup -> isInert(lookup.reference())).toList();
        String obstacle = null;
        for (WatchedLookup lookup : lookupsByNeed()) {
            Reference reference = lookup.reference();
            try {
                if (!inert.contains(lookup)) {
                    plan.loading()
                            .load(plan.lookups().stream()
                                    .filter(planned -> planned.reference().equals(reference))
                                    .toList());
                }
            } catch (MemoryBudget.Exceeded e) {
                if (isNeeded(reference)) {
                    throw e;
                }
                obstacle = obstacle == null ? e.getMessage() : obstacle;
            }
        }
        // Only now, lest another lookup take an empty cache for one that it can share.
        inert.forEach(WatchedLookup::serveNothing);
        if (obstacle == null) {
            plan.loading().rehearse();
        }
        return obstacle;
    }

    private boolean isNeeded(Reference reference) {
        return lookups.stream().anyMatch(other -> other.reference().needs().contains(reference));
    }

    /** Whether the same rows and values would reach every lookup if this one's reference were empty. */
    private boolean isInert(Reference reference) {
        LookupSpec spec = reference.spec();
        if (spec.dynamic() != null || isNeeded(reference) || reference.stored().positions().length > 0) {
            return false;
        }
        List<StepSpec> all = new ArrayList<>(job.source().steps());
        job.lookups().forEach(lookup -> all.addAll(lookup.reference().steps()));
        job.targets().forEach(target -> all.addAll(target.steps()));
        all.addAll(job.steps());
        List<StepSpec> own = all.stream()
                .filter(step -> step instanceof StepSpec.Lookup lookup
                        && Names.same(lookup.name().value(), reference.name()))
                .toList();
        boolean comesLast = !job.steps().isEmpty()
                && own.equals(List.of(all.get(all.size() - 1)))
                && job.targets().stream().allMatch(target -> target.steps().isEmpty() && target.when() == null);
        Policies policies = spec.policies();
        boolean keepsEachRow = policies.onMiss() == Policies.Action.CONTINUE
                && spec.condition() == null
                && EnumSet.of(Policies.OnMultiple.FIRST, Policies.OnMultiple.LAST, Policies.OnMultiple.ANY)
                        .contains(policies.onMultiple());
        return comesLast
                || (keepsEachRow
                        && spec.found() == null
                        && own.stream().allMatch(step -> ((StepSpec.Lookup) step).found() == null));
    }

    /** Takes the source's rows to {@code columns}, and through the job's steps. The references have been loaded. */
    public void run(Operator columns) {
        plan.tally().pardon(badRows);
        source.scan(columns, plan.connect(NO_WRITERS));
    }

    @Override
    public void close() {
        plan.close();
    }
}
