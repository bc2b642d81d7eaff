package io.keyhit.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.error.Messages;
import io.keyhit.flow.Cursor;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.Cut;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.Plan;
import io.keyhit.plan.setup.Settings;
import io.keyhit.plan.setup.Writers;
import io.keyhit.table.Table;
import io.keyhit.value.Schema;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A job whose references are loaded once, and whose source rows the caller then brings, from any number of threads. It
 * writes nothing: the rows of its targets and its rejects go back to the caller. The job's source only says what the columns are.
 */
public final class OpenJob implements AutoCloseable {
    /** Takes the rows that come out of one {@link Channel}. */
    public interface Receivers {
        /** What takes the rows of a target, or the rejects. It is asked once for each, in the job's order and the rejects last. */
        Consumer<Batch> open(Schema columns, boolean isRejects);
    }

    private final Workers workers;
    private final Plan plan;
    private final Messages messages;
    private final long start = System.nanoTime();

    /** Binds the job and loads its references. */
    public OpenJob(Job job, Settings settings, Messages messages) {
        this(job, settings, messages, true);
    }

    /** If it {@code loads} nothing, its channels only tell their columns. */
    public OpenJob(Job job, Settings settings, Messages messages, boolean loads) {
        // Before binding, which would first complain of what a dynamic lookup sets.
        requireNoneDynamic(
                job,
                name -> job.steps().stream()
                        .anyMatch(step -> step instanceof StepSpec.Lookup lookup
                                && Names.same(lookup.name().value(), name)));
        this.messages = messages;
        this.workers = new Workers(settings.threads());
        Plan bound = null;
        try {
            bound = Plan.of(job, settings, workers, messages, false);
            Collection<String> unused = bound.unusedLookups();
            requireNoneDynamic(job, name -> !unused.contains(name));
            if (loads) {
                load(bound, messages);
                bound.lookups().forEach(LookupPlan::joinPages);
            }
        } catch (Throwable e) {
            if (bound != null) {
                bound.close();
            }
            workers.close();
            throw e;
        }
        this.plan = bound;
    }

    private static void requireNoneDynamic(Job job, Predicate<String> isUsed) {
        for (LookupSpec lookup : job.lookups()) {
            if (lookup.dynamic() != null && isUsed.test(lookup.name().value())) {
                throw lookup.dynamic()
                        .place()
                        .mistake(
                                "a dynamic lookup depends on the order of rows, so it can only be part of a job that Keyhit runs itself.");
            }
        }
    }

    private static void load(Plan plan, Messages messages) {
        Warnings warnings = new Warnings(plan, messages);
        warnings.afterPlanning();
        plan.load();
        warnings.afterLoading();
        plan.lookups().forEach(LookupPlan::afterCommit);
        plan.endReading();
    }

    /** Loads only the persistent caches, of a job that has loaded nothing. */
    public void loadPersistent() {
        Warnings warnings = new Warnings(plan, messages);
        warnings.afterPlanning();
        if (plan.lookups().stream().anyMatch(LookupPlan::isPersistent)) {
            plan.loadPersistent();
        }
        warnings.afterLoading();
    }

    /**
     * Loads a job that has loaded nothing, with the persistent caches of another opening of it, which must stay open.
     * So several callers share the caches, and each has figures of its own.
     */
    public void loadBeside(OpenJob lender) {
        plan.borrowCaches(lender.plan);
        load(plan, messages);
    }

    /** One thread's way through the job's steps. After a failure it is of no further use. */
    public static final class Channel {
        private final Operator first;
        private final Cursor cursor;
        private @Nullable Batch next;

        /** The way through any operators. Each batch must end its chunk. */
        public Channel(Operator first) {
            this.first = first;
            this.cursor = new Cursor(lane -> () -> requireNonNull(next), first);
        }

        /** Returns once the receivers have had all that these rows give. */
        public void push(Batch rows) {
            next = rows;
            cursor.advance();
            next = null;
        }

        /** Called after the last rows. Returns once the receivers have had what any step has held back. */
        public void finish() {
            first.finish();
        }
    }

    public Channel newChannel(Receivers receivers) {
        return newChannel(null, null, receivers);
    }

    /** The way from a cut, or the source, to the next cut, whose rows then take the place of those of the targets. */
    public synchronized Channel newChannel(@Nullable Cut from, @Nullable Cut to, Receivers receivers) {
        return new Channel(plan.connect(from, to, writersFor(receivers)));
    }

    /** See {@link Plan#connectForAllMatches}. */
    public synchronized Channel newChannelForAllMatches(Receivers receivers) {
        return new Channel(plan.connectForAllMatches(writersFor(receivers)));
    }

    private static Writers.OfRows writersFor(Receivers receivers) {
        return (destination, columns, isRejects) -> {
            Consumer<Batch> receiver = receivers.open(columns, isRejects);
            return Sink.asOperator((batch, lane) -> receiver.accept(batch));
        };
    }

    /** See {@link Plan#cuts}. */
    public List<Cut> cuts() {
        return plan.cuts();
    }

    /** The lookups that the job uses, in the order written. */
    public List<LookupPlan> lookups() {
        return plan.lookups();
    }

    /** The source as the job has opened it. */
    public Table source() {
        return plan.source();
    }

    public RunStats stats() {
        return RunStats.of(plan, (System.nanoTime() - start) / 1e9);
    }

    @Override
    public void close() {
        plan.close();
        workers.close();
    }
}
