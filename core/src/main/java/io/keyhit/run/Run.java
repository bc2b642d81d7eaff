package io.keyhit.run;

import io.keyhit.data.MemoryBudget;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Expectations;
import io.keyhit.job.Job;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.Plan;
import io.keyhit.plan.Settings;
import io.keyhit.step.Tally;
import io.keyhit.storage.StreamOutput;
import io.keyhit.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of a job. It is executed once; any thread may watch it or abandon it meanwhile. */
public final class Run {
    /** Hears what a run has to tell, on the thread that executes it. */
    public interface Listener {
        void warning(String message);

        /** A line of the plan. */
        void detail(String line);
    }

    /**
     * How far a run has come.
     *
     * @param fraction from 0 to 1, or -1 if that is not known
     */
    public record Progress(boolean loading, double fraction, long rowsRead) {}

    private final Job job;
    private final Settings settings;
    private final Listener listener;
    private final Outputs outputs;
    private final long start = System.nanoTime();
    private volatile @Nullable Plan plan;
    private volatile boolean loading = true;

    public Run(Job job, Settings settings, Listener listener) {
        this.job = job;
        this.settings = settings;
        this.listener = listener;
        this.outputs = new Outputs(settings);
    }

    /** Runs the job. If this throws, no file has changed, unless the exception says so. */
    public void execute() {
        try (outputs;
                Workers workers = new Workers(settings.threads());
                Plan bound = Plan.of(job, settings, new MemoryBudget(settings.memory()), workers)) {
            plan = bound;
            describe(bound);
            Operator first = bound.staysInDatabase() ? null : bound.connect(outputs);
            load(bound.lookups(), workers);
            bound.checkJoinedReferences();
            warnOfEmptyReferences(bound, true);
            loading = false;
            if (first == null) {
                warnOfMatches(bound);
                bound.insertInDatabase(outputs);
            } else {
                workers.scan(bound.source().scan(), first);
                bound.tally().requireBalance();
                warnOfMatches(bound);
            }
            String unmet = unmetExpectation(stats());
            bound.endReading();
            if (unmet != null) {
                throw KeyhitException.data(unmet
                        + (outputs.publishRejects() ? " Only the rejects file was written." : " No file was written."));
            }
            outputs.publish();
        } catch (StreamOutput.ClosedPipe e) {
            if (outputs.holdsBack()) {
                listener.warning(
                        "the reader of the output stopped early, so the run did too, and wrote none of its files.");
            }
            throw e;
        }
    }

    private void describe(Plan bound) {
        for (LookupPlan lookup : bound.lookups()) {
            for (String line : lookup.describe()) {
                listener.detail(line);
            }
            if (lookup.ignoresItsRows()) {
                listener.warning("lookup " + lookup.name() + ": match names no column of "
                        + lookup.table().name() + ", so a row matches all of it or none.");
            }
        }
        bound.describePushdown().forEach(listener::detail);
        for (String name : bound.unusedLookups()) {
            listener.warning("lookup " + name + " is not used: no step names it and no expression calls it.");
        }
    }

    /** Loads all references at the same time, except that each waits for those that it calls. */
    private static void load(List<LookupPlan> lookups, Workers workers) {
        List<LookupPlan> loaded = new ArrayList<>();
        while (loaded.size() < lookups.size()) {
            List<LookupPlan> ready = new ArrayList<>();
            for (LookupPlan lookup : lookups) {
                if (!loaded.contains(lookup) && lookup.isReadyAfter(loaded)) {
                    ready.add(lookup);
                }
            }
            workers.forEach(ready.size(), index -> ready.get(index).load());
            loaded.addAll(ready);
        }
    }

    private void warnOfEmptyReferences(Plan bound, boolean built) {
        for (LookupPlan lookup : bound.lookups()) {
            if (lookup.isBuilt() == built && lookup.isEmpty()) {
                listener.warning("lookup " + lookup.name() + ": the reference "
                        + lookup.table().name() + " is empty, so no row can match.");
            }
        }
    }

    private void warnOfMatches(Plan bound) {
        warnOfEmptyReferences(bound, false);
        for (LookupPlan lookup : bound.lookups()) {
            LookupCounters counters = lookup.counters();
            if (counters.several() > 0) {
                listener.warning("lookup " + lookup.name() + ": " + Wording.count(counters.several(), "row")
                        + " had several matches, such as " + counters.severalExample()
                        + ", and took the first. Say which is meant with on_multiple or order_by.");
            }
        }
    }

    private @Nullable String unmetExpectation(RunStats stats) {
        Expectations expect = job.expect();
        if (stats.rowsRead() < expect.minRows()) {
            return "expect: min_rows is " + expect.minRows() + ", but the source has "
                    + Wording.count(stats.rowsRead(), "row") + ".";
        }
        if (expect.maxRejects() != null && expect.maxRejects().isExceededBy(stats.rowsRejected(), stats.rowsRead())) {
            return "expect: max_rejects is " + expect.maxRejects() + ", but " + Wording.number(stats.rowsRejected())
                    + " of " + Wording.count(stats.rowsRead(), "row") + " were rejected.";
        }
        for (RunStats.LookupStats lookup : stats.lookups()) {
            if (expect.maxMisses() != null && expect.maxMisses().isExceededBy(lookup.misses(), lookup.probes())) {
                return "expect: max_misses is " + expect.maxMisses() + ", but lookup " + lookup.name() + " had "
                        + Wording.count(lookup.misses(), "miss") + " in " + Wording.count(lookup.probes(), "probe")
                        + ".";
            }
        }
        return null;
    }

    /** Whether the job has passed its checks, those of the caller's other files included. */
    public boolean isPlanned() {
        return plan != null;
    }

    /** Discards the unfinished files, for a process that is about to end. The run can no longer publish. */
    public void abandon() {
        outputs.close();
    }

    public Progress progress() {
        Plan bound = plan;
        if (bound == null) {
            return new Progress(true, -1, 0);
        }
        if (!loading) {
            return new Progress(false, bound.source().progress(), bound.tally().count(Tally.Event.READ));
        }
        double least = 1;
        for (LookupPlan lookup : bound.lookups()) {
            least = Math.min(least, lookup.table().progress());
        }
        return new Progress(true, least, 0);
    }

    /** The figures so far. Call it once {@link #execute} has ended, well or not. */
    public RunStats stats() {
        double seconds = (System.nanoTime() - start) / 1e9;
        Plan bound = plan;
        if (bound == null) {
            return RunStats.none(seconds);
        }
        List<RunStats.LookupStats> lookups = new ArrayList<>();
        for (LookupPlan lookup : bound.lookups()) {
            LookupCounters counters = lookup.counters();
            lookups.add(new RunStats.LookupStats(
                    lookup.name(),
                    lookup.strategy(),
                    lookup.isBuilt(),
                    lookup.rows(),
                    lookup.bytes(),
                    counters.probes(),
                    counters.hits(),
                    counters.misses(),
                    counters.unmet(),
                    lookup.queries(),
                    lookup.buildSeconds(),
                    counters.seconds()));
        }
        for (String name : bound.unusedLookups()) {
            lookups.add(new RunStats.LookupStats(name, Strategy.CACHED, false, 0, 0, 0, 0, 0, 0, 0, 0, 0));
        }
        List<String> skipped = new ArrayList<>();
        for (Table table : bound.tables()) {
            for (String what : table.skipped()) {
                skipped.add(what + " in " + table.name());
            }
        }
        Tally tally = bound.tally();
        return new RunStats(
                tally.count(Tally.Event.READ),
                tally.count(Tally.Event.DELIVERED),
                tally.count(Tally.Event.REJECTED),
                tally.count(Tally.Event.DROPPED),
                seconds,
                lookups,
                skipped);
    }
}
