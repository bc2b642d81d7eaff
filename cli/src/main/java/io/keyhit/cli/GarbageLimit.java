package io.keyhit.cli;

/**
 * Keeps the heap near the memory budget. Java's serial collector moves short-lived buffers into the old generation, and
 * lets them pile up there until the heap has its greatest size, which is most of the machine. So a thread asks for a
 * full collection earlier. Only the command line does so, because it has the process to itself.
 */
final class GarbageLimit {
    private static final int INTERVAL_MILLIS = 10;

    /** The young generation of the launchers, and the buffers that are not charged to the budget. */
    private static final long ROOM_BEYOND_BUDGET = 32 << 20;

    /** Under a large budget, a heap up to this size is not worth the time of a collection. */
    private static final long SMALL_HEAP = 256 << 20;

    private static volatile long budget = Runtime.getRuntime().maxMemory();

    private GarbageLimit() {}

    static void start() {
        Thread.ofPlatform().name("keyhit-garbage-limit").daemon().start(GarbageLimit::watch);
    }

    static void setBudget(long bytes) {
        budget = bytes;
    }

    /** The size at which the heap is next collected. It grows in proportion to what is live, so collections stay few. */
    private static long threshold(long live) {
        long wanted = Math.min(budget + ROOM_BEYOND_BUDGET, Math.max(SMALL_HEAP, 2 * live));
        return Math.max(wanted, live + Math.max(ROOM_BEYOND_BUDGET, live / 4));
    }

    private static void watch() {
        long live = 0;
        try {
            while (true) {
                Thread.sleep(INTERVAL_MILLIS);
                if (used() > threshold(live)) {
                    System.gc();
                    live = used();
                }
            }
        } catch (InterruptedException | OutOfMemoryError e) {
            // The run goes on without this thread, and reports a full heap itself.
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
