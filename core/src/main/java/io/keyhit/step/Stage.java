package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.job.StepSpec;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what one stretch of a flow does with its rows. */
public final class Stage {
    /** What a stretch is. */
    public enum Kind {
        SOURCE,
        STEP,
        /** The choice of a target's rows. Its steps follow, then the target. */
        ROUTE,
        TARGET,
        REJECTS
    }

    /**
     * What the job calls a stretch.
     *
     * @param name a table's name, or the condition of a route
     */
    public record Label(Kind kind, String name, @Nullable StepSpec step) {}

    private final AtomicLong passed = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();

    /** An operator for the end of the stretch. */
    public Operator counting(Operator next) {
        return new Step(next) {
            @Override
            public void push(Batch batch, Lane lane) {
                passed.addAndGet(batch.rows().count());
                this.next.push(batch, lane);
            }
        };
    }

    void addRejected(long rows) {
        rejected.addAndGet(rows);
    }

    void addDropped(long rows) {
        dropped.addAndGet(rows);
    }

    public long dropped() {
        return dropped.get();
    }

    public long passed() {
        return passed.get();
    }

    public long rejected() {
        return rejected.get();
    }

    void reset() {
        passed.set(0);
        rejected.set(0);
        dropped.set(0);
    }
}
