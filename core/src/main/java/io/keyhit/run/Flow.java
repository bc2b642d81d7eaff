package io.keyhit.run;

import io.keyhit.data.Names;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.MissedKeys;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.Plan;
import io.keyhit.step.Stage;
import io.keyhit.step.Tally;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The way that a run's rows have taken, finished or not.
 *
 * @param trunk the source and the steps that all rows take
 * @param branches for each target, its own steps and then the target
 * @param rejects the name of the rejects file, if there is one
 * @param counted false if the rows never left their database, so that only totals are known
 */
public record Flow(
        List<Node> trunk, List<Branch> branches, @Nullable String rejects, List<Lookup> lookups, boolean counted) {
    private static final int COMMONEST_KEYS = 10;

    /**
     * The source, a step or a target.
     *
     * @param kind {@code source}, {@code target} or the step's key in a job
     * @param lookups those that it applies or calls
     * @param rowsOut the rows that it passed on
     */
    public record Node(String kind, String text, List<Lookup> lookups, long rowsOut, long rejected, long dropped) {}

    /** {@code condition} is empty for a target that takes every row. */
    public record Branch(String condition, long rowsIn, List<Node> nodes) {}

    /**
     * A lookup that the job uses.
     *
     * @param reason for its strategy, to follow "because"
     * @param missed null unless the run {@linkplain Run#countingMissedKeys counted them}
     */
    public record Lookup(
            RunStats.LookupStats stats,
            String reference,
            String match,
            String reason,
            MissedKeys.@Nullable Commonest missed) {}

    static Flow of(Job job, Plan plan, RunStats stats) {
        List<Lookup> lookups = new ArrayList<>();
        for (LookupPlan lookup : plan.lookups()) {
            lookups.add(lookup(lookup, job, stats.lookups().get(lookups.size())));
        }
        List<Node> trunk = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Node> nodes = trunk;
        String rejects = null;
        for (Tally.Labelled each : plan.tally().stages()) {
            if (each.label().kind() == Stage.Kind.ROUTE) {
                nodes = new ArrayList<>();
                branches.add(new Branch(each.label().name(), each.stage().passed(), nodes));
            } else if (each.label().kind() == Stage.Kind.REJECTS) {
                rejects = each.label().name();
            } else {
                nodes.add(node(each.label(), each.stage(), lookups));
            }
        }
        return new Flow(trunk, branches, rejects, lookups, !plan.staysInDatabase());
    }

    private static Lookup lookup(LookupPlan lookup, Job job, RunStats.LookupStats stats) {
        MissedKeys missed = lookup.counters().missedKeys();
        String match = job.lookups().stream()
                .filter(spec -> spec.name().value().equals(lookup.name()))
                .map(LookupSpec::match)
                .flatMap(List::stream)
                .map(Code::text)
                .collect(Collectors.joining(" AND "));
        return new Lookup(
                stats,
                lookup.table().name(),
                match,
                lookup.reason(),
                missed == null ? null : missed.commonest(COMMONEST_KEYS));
    }

    private static Node node(Stage.Label label, Stage stage, List<Lookup> lookups) {
        StepSpec step = label.step();
        String kind =
                Names.key(step == null ? label.kind().name() : step.getClass().getSimpleName());
        Set<String> used = step == null ? Set.of() : lookupsOf(step);
        return new Node(
                kind,
                step == null ? label.name() : text(step),
                lookups.stream()
                        .filter(lookup -> used.contains(Names.key(lookup.stats().name())))
                        .toList(),
                stage.passed(),
                stage.rejected(),
                stage.dropped());
    }

    private static String text(StepSpec step) {
        if (step instanceof StepSpec.Lookup lookup) {
            return lookup.name().value();
        } else if (step instanceof StepSpec.Derive derive) {
            return list(derive.columns().stream().map(Assignment::name).toList());
        } else if (step instanceof StepSpec.Filter filter) {
            return filter.condition().text();
        } else if (step instanceof StepSpec.Sequence sequence) {
            return sequence.column().value();
        } else if (step instanceof StepSpec.Repeat repeat) {
            return repeat.times().text() + " times";
        } else if (step instanceof StepSpec.Union union) {
            return "the table at " + union.place();
        } else if (step instanceof StepSpec.Aggregate aggregate) {
            return list(aggregate.values().stream().map(Assignment::name).toList())
                    + (aggregate.by().isEmpty() ? "" : " by " + list(aggregate.by()));
        }
        return list(((StepSpec.Sort) step).columns());
    }

    private static String list(List<Text> names) {
        return names.stream().map(Text::value).collect(Collectors.joining(", "));
    }

    private static Set<String> lookupsOf(StepSpec step) {
        Set<String> names = new LinkedHashSet<>();
        if (step instanceof StepSpec.Lookup lookup) {
            names.add(Names.key(lookup.name().value()));
        }
        if (step instanceof StepSpec.Union union) {
            union.table().steps().forEach(inner -> names.addAll(lookupsOf(inner)));
        }
        step.expressions().forEach(code -> addCalls(Parser.parse(code), names));
        return names;
    }

    private static void addCalls(Expr expr, Set<String> names) {
        if (expr instanceof Expr.LookupCall call) {
            names.add(Names.key(call.lookup()));
        }
        expr.operands().forEach(operand -> addCalls(operand, names));
    }
}
