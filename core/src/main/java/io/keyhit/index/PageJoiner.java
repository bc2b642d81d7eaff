package io.keyhit.index;

import java.util.Arrays;

/**
 * Moves pages into a few long arrays. Each read checks the length in its array's header, and the G1 collector aligns all
 * large arrays alike, so the headers of many evict each other from the processor's table of address translations. In a
 * cache of 600 MB that is a fifth of a probe's time.
 */
final class PageJoiner {
    /** So few headers stay in that table. */
    private static final int ARRAYS = 8;

    private static final int SHORTEST = 64 << 20;
    private static final int LONGEST = 1 << 30;

    private PageJoiner() {}

    /** Whether half of the heap would be free beside a copy of that many bytes. The program may need it, whatever the budget says. */
    static boolean heapHasRoom(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() + bytes <= runtime.maxMemory() / 2;
    }

    /**
     * Replaces each of the first {@code count} pages, which take about {@code bytes} in all, by the array that it has
     * moved to, and returns where each starts there. Those for which no array can be had stay as they are.
     */
    static int[] join(byte[][] pages, int count, long bytes) {
        long most = Math.min(LONGEST, Math.max(SHORTEST, bytes / ARRAYS));
        int[] starts = new int[count];
        int to = 0;
        while (to < count) {
            int from = to;
            int length = 0;
            for (; to < count && (length == 0 || length + room(pages, to) <= most); to++) {
                starts[to] = length;
                length += (int) room(pages, to);
            }
            byte[] joined;
            try {
                joined = new byte[length];
            } catch (OutOfMemoryError freeHeapIsInPieces) {
                Arrays.fill(starts, from, to, 0);
                return starts;
            }
            for (int page = from; page < to; page++) {
                if (pages[page] != null) {
                    System.arraycopy(pages[page], 0, joined, starts[page], pages[page].length);
                    pages[page] = joined;
                }
            }
        }
        return starts;
    }

    /** Rounded up, so that words stay aligned. */
    private static long room(byte[][] pages, int page) {
        return pages[page] == null ? 0 : (pages[page].length + 7L) & ~7L;
    }
}
