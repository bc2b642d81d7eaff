package io.keyhit.spark.run;

import static java.util.Objects.requireNonNull;

import io.keyhit.run.OpenJob;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * A job's caches in this JVM, opened once for all its tasks. Nothing tells an executor that a job is over, so they are
 * closed when no task has used them for a while, and opened again if one does come.
 */
final class SharedCaches {
    private static final int IDLE_SECONDS = 30;
    /** Also the lock of each one's count of users. */
    private static final Map<UUID, SharedCaches> OPEN = new HashMap<>();

    private final UUID id;
    private int users;
    private long takings;
    private @Nullable Machine machine;
    private @Nullable OpenJob lender;

    private SharedCaches(UUID id) {
        this.id = id;
    }

    /** The caller must {@link #release} them. */
    static SharedCaches take(Shipment shipment) {
        SharedCaches caches;
        synchronized (OPEN) {
            caches = OPEN.computeIfAbsent(shipment.id(), SharedCaches::new);
            caches.users++;
            caches.takings++;
        }
        try {
            caches.open(shipment);
        } catch (Throwable e) { // Spark throws checked exceptions that it does not declare.
            caches.release();
            throw e;
        }
        return caches;
    }

    private synchronized void open(Shipment shipment) {
        if (lender != null) {
            return;
        }
        machine = machine != null ? machine : Machine.local().inNewFolder();
        shipment.caches().copyTo(machine.folder());
        OpenJob bound = shipment.bind(machine, -1, Collections.emptyIterator());
        try {
            bound.loadPersistent();
            lender = bound;
        } finally {
            if (lender == null) {
                bound.close();
            }
        }
    }

    synchronized Machine machine() {
        return requireNonNull(machine);
    }

    synchronized OpenJob lender() {
        return requireNonNull(lender);
    }

    void release() {
        TaskContext task = TaskContext.get();
        boolean isLastUse;
        synchronized (OPEN) {
            // Interrupting a task closes any cache file that it is reading, so later tasks open their own.
            if (task != null && task.isInterrupted()) {
                OPEN.remove(id, this);
            }
            isLastUse = --users == 0 && !equals(OPEN.get(id));
            if (users == 0 && !isLastUse) {
                closeIfIdleSince(id, takings);
            }
        }
        if (isLastUse) {
            free();
        }
    }

    /** By their id, so that the timer does not hold on to caches that are closed sooner. */
    private static void closeIfIdleSince(UUID id, long takings) {
        CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS)
                .execute(() -> close(id, idle -> idle.takings == takings));
    }

    /** Closes a job's caches now, unless a task is using them. */
    static void close(UUID id) {
        close(id, idle -> true);
    }

    private static void close(UUID id, Predicate<SharedCaches> isDue) {
        SharedCaches caches;
        synchronized (OPEN) {
            caches = OPEN.get(id);
            if (caches == null || caches.users > 0 || !isDue.test(caches)) {
                return;
            }
            OPEN.remove(id);
        }
        caches.free();
    }

    private synchronized void free() {
        if (lender != null) {
            lender.close();
        }
        if (machine != null) {
            machine.removeFolder();
        }
    }
}
