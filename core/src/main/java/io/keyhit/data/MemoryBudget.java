package io.keyhit.data;

import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The memory that a run's caches and buffers may take. Whatever grows with the data is charged here first. */
public final class MemoryBudget {
    /** Something did not fit. Whoever knows a way through the disk may catch this. */
    public static final class Exceeded extends KeyhitException {
        public Exceeded(String message) {
            super(Owner.MACHINE, message, null);
        }
    }

    private final long limit;
    private final AtomicLong used = new AtomicLong();

    private final @Nullable MemoryBudget whole;

    public MemoryBudget(long limit) {
        this(limit, null);
    }

    private MemoryBudget(long limit, @Nullable MemoryBudget whole) {
        this.limit = limit;
        this.whole = whole;
    }

    /** A budget of at most that many bytes, all of which are charged to this one too. */
    public MemoryBudget part(long most) {
        return new MemoryBudget(Math.min(most, limit), this);
    }

    public long taken() {
        return used.get();
    }

    /** Gives back all that has been charged, for work that is given up. */
    public void releaseAll() {
        release(used.get());
    }

    /** A budget for what is bounded in another way: by the batches in flight, or by an allowance that its owner keeps to. */
    public static MemoryBudget ofHeap() {
        return new MemoryBudget(Runtime.getRuntime().maxMemory());
    }

    /** What is not taken now. */
    public long free() {
        return limit - used.get();
    }

    public long limit() {
        return limit;
    }

    /** Takes {@code bytes} for a purpose such as "the cache of lookup pay", or stops the run. */
    public void charge(long bytes, String purpose) {
        if (whole != null) {
            whole.charge(bytes, purpose);
        }
        long total = used.addAndGet(bytes);
        if (total > limit && bytes > 0) {
            release(bytes);
            throw new Exceeded(purpose + " does not fit in memory: the run needs at least " + Wording.bytes(total)
                    + " and may use " + Wording.bytes(limit) + ". Give it more with --memory.");
        }
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
        if (whole != null) {
            whole.release(bytes);
        }
    }
}
