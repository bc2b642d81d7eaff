package io.keyhit.data;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.util.concurrent.atomic.AtomicLong;

/** The memory that a run's caches and buffers may take. Whatever grows with the data is charged here first. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** A budget for what the batches in flight hold, which is bounded by their number and freed with them. */
    public static MemoryBudget ofBatches() {
        return new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
    }

    public long limit() {
        return limit;
    }

    /** Takes {@code bytes} for a purpose such as "the cache of lookup pay", or stops the run. */
    public void charge(long bytes, String purpose) {
        long total = used.addAndGet(bytes);
        if (total > limit) {
            used.addAndGet(-bytes);
            throw KeyhitException.machine(purpose + " does not fit in memory: the run needs at least "
                    + Wording.bytes(total) + " and may use " + Wording.bytes(limit) + ". Give it more with --memory.");
        }
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }
}
