package io.keyhit.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Expectations;
import io.keyhit.job.Job;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.NearMissWarnings;
import io.keyhit.plan.Plan;
import io.keyhit.plan.Settings;
import io.keyhit.step.RowFailure;
import io.keyhit.step.Tally;
import io.keyhit.storage.StreamOutput;
import io.keyhit.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a job. It is executed once; any thread may watch it or abandon it meanwhile. */
public final class Run {
    /** Hears what a run has to tell. */
    public interface Listener extends Messages {

        /** Whether it wants to hear the plan. */
        boolean wantsPlan();

        /** A line of the plan. */
        void detail(String line);
    }

    /** How far a run goes. */
    public enum Purpose {
        RUN,
        /** It loads the job's persistent caches, and does nothing else. */
        BUILD_CACHES,
        /** It writes its plan, with advice, to standard output. */
        EXPLAIN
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
    private final Set<LookupPlan> seenForRows = new HashSet<>();
    private final long start = System.nanoTime();
    private volatile @Nullable Plan plan;
    private volatile boolean loading = true;
    private Purpose purpose = Purpose.RUN;
    private boolean countsMissedKeys;

    public Run(Job job, Settings settings, Listener listener) {
        this.job = job;
        this.settings = settings;
        this.listener = listener;
        this.outputs = new Outputs(job, settings);
    }

    public Run only(Purpose limited) {
        purpose = limited;
        return this;
    }

    public Purpose purpose() {
        return purpose;
    }

    /** Has it count how often each key misses, for its {@link #flow}. That takes time for each miss. */
    public Run countingMissedKeys() {
        countsMissedKeys = true;
        return this;
    }

    /** Runs the job. If this throws, no file has changed, unless the exception says so. */
    public void execute() {
        try (outputs;
                Workers workers = new Workers(settings.threads());
                Plan bound = Plan.of(job, settings, workers, listener, purpose != Purpose.EXPLAIN)) {
            plan = bound;
            if (countsMissedKeys) {
                bound.lookups().forEach(LookupPlan::countMissedKeys);
            }
            warnOfSlips(bound);
            switch (purpose) {
                case RUN -> process(bound, workers);
                case BUILD_CACHES -> bound.loadPersistent();
                case EXPLAIN -> {
                    byte[] text = (String.join("\n", bound.explain(true)) + "\n").getBytes(UTF_8);
                    new StreamOutput("standard output", settings.standardOutput()).write(text, text.length);
                }
            }
            bound.lookups().forEach(LookupPlan::afterCommit);
        } catch (StreamOutput.ClosedPipe e) {
            if (outputs.holdsBack()) {
                listener.warning(
                        "the reader of the output stopped early, so the run did too, and wrote none of its files.");
            }
            throw e;
        }
    }

    private void process(Plan bound, Workers workers) {
        Operator first = bound.staysInDatabase() ? null : bound.connect(outputs);
        if (listener.wantsPlan()) {
            bound.explain(false).forEach(listener::detail);
        }
        bound.load();
        warnOfEmptyReferences(bound, true);
        loading = false;
        if (first == null) {
            warnOfMatches(bound);
            bound.insertInDatabase(outputs);
        } else {
            scan(bound, first, workers);
            bound.lookups().forEach(LookupPlan::finish);
            bound.tally().requireBalance();
            warnOfMatches(bound);
        }
        String unmet = unmetExpectation(stats());
        if (unmet != null) {
            throw KeyhitException.data(unmet
                    + (outputs.publishRejects() ? " Only the rejects file was written." : " No file was written."));
        }
        for (LookupPlan lookup : bound.lookups()) {
            lookup.writeBack(outputs);
        }
        bound.endReading();
        outputs.publish(() -> bound.lookups().forEach(LookupPlan::beforeCommit));
    }

    private void scan(Plan bound, Operator first, Workers workers) {
        try {
            workers.scan(bound.source().scan(), first);
        } catch (RowFailure failure) {
            for (LookupPlan lookup : bound.lookups()) {
                NearMissWarnings.ofFailure(lookup, failure.rowNumber()).forEach(listener::warning);
            }
            throw failure;
        }
    }

    private void warnOfSlips(Plan bound) {
        for (LookupPlan lookup : bound.lookups()) {
            if (lookup.ignoresItsRows()) {
                listener.warning("lookup " + lookup.name() + ": match names no column of "
                        + lookup.table().name() + ", so a row matches all of it or none.");
            }
        }

        for (String name : bound.unusedLookups()) {
            listener.warning("lookup " + name + " is not used: no step names it and no expression calls it.");
        }
    }

    /** What has no cache shows that it is empty only after the last probe. */
    private void warnOfEmptyReferences(Plan bound, boolean cached) {
        for (LookupPlan lookup : bound.lookups()) {
            boolean due = !cached || lookup.cacheState() != LookupPlan.CacheState.NONE;
            if (due && seenForRows.add(lookup) && !lookup.isDynamic() && lookup.isEmpty()) {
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
            if (counters.hasMissedText()) {
                NearMissWarnings.of(lookup).forEach(listener::warning);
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
        Plan bound = plan;
        if (bound != null) {
            bound.abandon();
        }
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

    /** Null if the job did not pass its checks. Call it once {@link #execute} has ended, well or not. */
    public @Nullable Flow flow() {
        Plan bound = plan;
        return bound == null ? null : Flow.of(job, bound, stats());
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
                    lookup.cacheState(),
                    lookup.rows(),
                    lookup.bytes(),
                    counters.probes(),
                    counters.hits(),
                    counters.misses(),
                    counters.unmet(),
                    lookup.queries(),
                    lookup.buildSeconds(),
                    counters.seconds(),
                    lookup.isDynamic() ? new RunStats.Changes(counters.inserted(), counters.updated()) : null));
        }
        for (String name : bound.unusedLookups()) {
            lookups.add(new RunStats.LookupStats(
                    name, Strategy.CACHED, LookupPlan.CacheState.NONE, 0, 0, 0, 0, 0, 0, 0, 0, 0, null));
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
