package io.keyhit.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.keyhit.data.MemoryBudget;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Workers;
import io.keyhit.job.Job;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.Plan;
import io.keyhit.plan.setup.Settings;
import io.keyhit.step.RowFailure;
import io.keyhit.step.Tally;
import io.keyhit.storage.Commit;
import io.keyhit.storage.StreamOutput;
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

    private final long start = System.nanoTime();
    private final Workers workers;
    private volatile @Nullable Plan plan;
    private volatile Runnable giveUpClaims = () -> {};
    private volatile boolean loading = true;
    private Purpose purpose = Purpose.RUN;
    private boolean countsMissedKeys;
    private boolean published;
    private volatile @Nullable KeyhitException unmetExpectation;
    private volatile boolean cancelled;

    public Run(Job job, Settings settings, Listener listener) {
        this.job = job;
        this.settings = settings;
        this.listener = listener;
        this.outputs = new Outputs(job, settings, listener);
        this.workers = new Workers(settings.threads());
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
                workers;
                Plan bound = Plan.of(job, settings, workers, listener, purpose != Purpose.EXPLAIN, this::claim)) {
            plan = bound;
            if (countsMissedKeys) {
                bound.lookups().forEach(LookupPlan::countMissedKeys);
            }
            Warnings warnings = new Warnings(bound, listener);
            warnings.afterPlanning();
            switch (purpose) {
                case RUN -> process(bound, warnings);
                case BUILD_CACHES -> {
                    bound.loadPersistent();
                    bound.lookups().forEach(LookupPlan::afterCommit);
                }
                case EXPLAIN -> {
                    byte[] text = (String.join("\n", bound.explain(true)) + "\n").getBytes(UTF_8);
                    new StreamOutput(StreamOutput.STANDARD, settings.standardOutput()).write(text, text.length);
                }
            }
        } catch (StreamOutput.ClosedPipe e) {
            if (purpose == Purpose.RUN && outputs.writesBack()) {
                throw KeyhitException.machine(
                        "the reader of " + e.output()
                                + " stopped early, so nothing was written back, and no file or table has changed. Read all rows, or write them to a file.");
            }
            if (outputs.holdsBack()) {
                if (!e.output().equals(StreamOutput.STANDARD)) {
                    throw KeyhitException.machine(
                            "the reader of " + e.output() + " stopped early, so no file or table has changed.");
                }
                listener.warning(
                        "the reader of the output stopped early, so the run did too, and wrote none of its files.");
            }
            throw e;
        } catch (RuntimeException | Error e) {
            giveUpClaims.run();
            if (published) {
                throw afterPublishing(Commit.explained(e).getMessage(), e);
            }
            // A driver may throw anything once its connection has been closed under it.
            if (cancelled && !(e instanceof KeyhitException)) {
                throw KeyhitException.stopped();
            }
            throw e;
        }
    }

    private static KeyhitException afterPublishing(String cause, @Nullable Throwable failure) {
        return new KeyhitException(
                KeyhitException.Owner.PARTLY_PUBLISHED,
                cause + "\n  All targets are written; only a persistent cache may be as it was.",
                failure);
    }

    private void claim(Runnable giveUp) {
        giveUpClaims = giveUp;
    }

    private void process(Plan bound, Warnings warnings) {
        Operator first = bound.staysInDatabase() ? null : bound.connect(outputs);
        if (listener.wantsPlan()) {
            bound.explain(false).forEach(listener::detail);
        }
        bound.load();
        warnings.afterLoading();
        loading = false;
        if (first == null) {
            warnings.afterLastProbe();
            bound.insertInDatabase(outputs);
        } else {
            try {
                workers.scan(bound.source().scan(), first);
            } catch (RowFailure failure) {
                warnings.after(failure);
                throw failure;
            } catch (MemoryBudget.Exceeded e) {
                throw withForecast(e, bound);
            }
            bound.lookups().forEach(LookupPlan::finish);
            bound.tally().requireBalance();
            warnings.afterLastProbe();
        }
        String unmet = stats().unmet(job.expect());
        if (unmet != null) {
            unmetExpectation = KeyhitException.data(unmet + " Only the rejects file may have been written.");
            throw KeyhitException.data(unmet
                    + (outputs.publishRejects() ? " Only the rejects file was written." : " No file was written."));
        }
        bound.writeBack(outputs);
        bound.endReading();
        outputs.publish(bound::beforeCommit);
        published = true;
        bound.lookups().forEach(LookupPlan::afterCommit);
    }

    /** Adds what the whole source would take, at the rate so far. */
    private KeyhitException withForecast(MemoryBudget.Exceeded failure, Plan bound) {
        long read = bound.tally().count(Tally.Event.READ);
        long rows = bound.source().estimatedRows();
        return rows <= read
                ? failure
                : KeyhitException.machine(failure.getMessage() + " That was after " + Wording.count(read, "row")
                        + " of about " + Wording.number(rows) + "; at that rate all need about "
                        + Wording.bytes((long) (1.25 * settings.memory() * rows / Math.max(1, read))) + ".");
    }

    /** Whether the job has passed its checks, those of the caller's other files included. */
    public boolean isPlanned() {
        return plan != null;
    }

    /** Has {@link #execute} fail soon, unless it is publishing already. */
    public void cancel() {
        cancelled = true;
        workers.stop();
        outputs.close();
        Plan bound = plan;
        if (bound != null) {
            bound.endReading();
        }
    }

    /**
     * Keeps the run from publishing, without waiting for anything. Returns false if it is too late for that: the run has
     * begun to, and goes on to its end.
     */
    public boolean forbidPublishing() {
        return outputs.commits().forbid();
    }

    /**
     * Discards the unfinished files, rolls back and gives up the locks, for a process that is about to end. The run must have
     * been {@linkplain #forbidPublishing kept from publishing}. This blocks for as long as a driver does.
     */
    public void abandon() {
        workers.stop();
        outputs.close();
        giveUpClaims.run();
    }

    /** What a run that has begun to publish has changed, for a process that cannot wait for its end. */
    public KeyhitException giveUpPublishing(String cause) {
        KeyhitException unmet = unmetExpectation;
        if (unmet != null) {
            return unmet;
        }
        KeyhitException partial = outputs.commits().giveUp(cause);
        return partial == null ? afterPublishing(cause, null) : partial;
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
        return bound == null
                ? RunStats.none(seconds)
                : RunStats.of(bound, seconds).withRowsWritten(bound.rowsPublished(outputs));
    }
}
