package io.keyhit.step;

import io.keyhit.data.MemoryBudget;
import io.keyhit.flow.Workers;
import io.keyhit.storage.Scratch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a run has to work with where rows may not fit in memory. Whole caches, aggregates and dynamic caches are charged to the
 * budget. Whatever can go on through the disk keeps to an allowance, which is an equal share of most of the rest.
 */
public final class Room {
    private static final long LEAST_ALLOWANCE = 256 << 10;

    private final MemoryBudget budget;
    private final MemoryBudget caches;
    private final Workers workers;
    private final Scratch scratch;
    private final AtomicInteger sharers = new AtomicInteger();
    private final AtomicLong promised = new AtomicLong();

    public Room(MemoryBudget budget, Workers workers, Scratch scratch) {
        this.budget = budget;
        this.caches = budget.part(budget.limit() / 5 * 4);
        this.workers = workers;
        this.scratch = scratch;
    }

    public MemoryBudget budget() {
        return budget;
    }

    /** The part of the budget that whole caches may take together. */
    public MemoryBudget caches() {
        return caches;
    }

    public Workers workers() {
        return workers;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** Counts one more that keeps to an allowance. */
    public void addSharer() {
        sharers.incrementAndGet();
    }

    /** Sets bytes aside for a cache that is still to be loaded; a negative number takes that back. */
    public void promise(long bytes) {
        promised.addAndGet(bytes);
    }

    /** What is left for further whole caches. */
    public long unpromised() {
        return caches.free() - promised.get();
    }

    /** The memory that one sharer may take now. */
    public long allowance() {
        return Math.max(
                Math.min(LEAST_ALLOWANCE, budget.limit() / 4),
                (budget.free() - promised.get()) / 4 * 3 / Math.max(1, sharers.get()));
    }
}
