package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Operator;
import io.keyhit.index.KeyEncoder;
import io.keyhit.index.Keys;
import io.keyhit.job.Partitioning;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.Inquiry;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.ColumnLists;
import io.keyhit.plan.bind.Pipeline;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.UseBinder;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A step that needs all rows of a key in one place: an aggregate, or a lookup with {@code partitioning: hash}. A job
 * that runs on several machines is cut before it, and its rows are regrouped there.
 */
public final class Cut {
    /** The keys of some rows of a batch, in their order. The batch's other rows may go anywhere. */
    public record Keyed(Selection rows, Keys keys) {
        private static Keyed of(Vector[] values, Selection rows) {
            return new Keyed(rows, KeyEncoder.encode(values, rows));
        }
    }

    private final Pipeline.Applied step;
    private final int[] grouping;

    private Cut(Pipeline.Applied step, List<Text> by) {
        this.step = step;
        this.grouping = by.stream()
                .mapToInt(item ->
                        ColumnLists.named(item, step.incoming(), "the rows").position())
                .toArray();
    }

    /** Those of a job, in order. It stops a job with a lookup that cannot be partitioned as it says. */
    static List<Cut> of(Pipeline main, List<Reference> references) {
        references.stream().filter(Cut::isHashed).forEach(reference -> check(reference, main));
        List<Cut> cuts = new ArrayList<>();
        for (Pipeline.Applied step : main.applied()) {
            if (step.spec() instanceof StepSpec.Aggregate aggregate) {
                cuts.add(new Cut(step, aggregate.by()));
            } else if (step.use() != null && isHashed(step.use().reference())) {
                cuts.add(new Cut(step, List.of()));
            }
        }
        return cuts;
    }

    private static boolean isHashed(Reference reference) {
        return reference.spec().partitioning() == Partitioning.HASH;
    }

    private static void check(Reference reference, Pipeline main) {
        String obstacle = null;
        if (!reference.accesses().stream().allMatch(Access::hasKeys)) {
            obstacle = "its match has no equality term to partition by";
        } else if (reference.sites().stream().anyMatch(site -> main.stepOf(site) == null)) {
            obstacle =
                    "it is called from an expression, or used in the steps of a target or a reference, where rows cannot be regrouped";
        } else if (!reference.spec().reference().steps().stream()
                .allMatch(step -> step instanceof StepSpec.Derive || step instanceof StepSpec.Filter)) {
            obstacle = "its reference has steps other than derive and filter";
        }
        if (obstacle != null) {
            throw reference
                    .spec()
                    .name()
                    .place()
                    .mistake("partitioning: hash cannot serve lookup " + reference.name() + ": " + obstacle
                            + ". Use entire.");
        }
    }

    Pipeline.Applied step() {
        return step;
    }

    /** The columns of the rows that come to it. */
    public Schema columns() {
        return step.incoming();
    }

    /** The name of its lookup, or null for an aggregate. */
    public @Nullable String lookup() {
        return step.use() == null ? null : step.use().name();
    }

    /** Whether all rows have the same key. */
    public boolean isTotal() {
        return step.use() == null && grouping.length == 0;
    }

    /** The keys of incoming rows. Whatever is wrong with a row is left for the step itself to find. */
    public Keyed keys(Batch batch) {
        UseBinder.Use use = step.use();
        if (use == null) {
            return Keyed.of(batch.columns(grouping), batch.rows());
        }
        Probes probes = new Inquiry(use.lookup(), batch.select(batch.rows()), batch.rows(), null).probes();
        return Keyed.of(
                probes.keys(),
                probes.matchable(use.reference().spec().collation().nullsEqual()));
    }

    /** Takes batches of its lookup's table, and hands on the keys of those rows that could match. A bad row stops it. */
    public Operator referenceKeys(Consumer<Keyed> receiver) {
        UseBinder.Use use = requireNonNull(step.use());
        Reference reference = use.reference();
        ReferenceTerms terms = reference.way(use.site().access());
        Sink keying = (batch, lane) -> {
            Probes rows = terms.checked(batch);
            receiver.accept(Keyed.of(rows.keys(), rows.rows()));
        };
        return reference.feed().pipeline().apply(List.of(keying));
    }
}
