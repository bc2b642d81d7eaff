package io.keyhit.index;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Words;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * One 64-bit address space, made of pages of bytes that are charged to the budget. The first pages fill only part of
 * their addresses, so that a small cache is small. A record lies within one page, which is made longer for it if need
 * be; an array of words may span several. The address 0 is never given out.
 */
public final class Pages {
    /** The bits that an address needs. Those above are free for flags. */
    static final int ADDRESS_BITS = 42;

    /**
     * How many addresses to {@link #touch} before using them. More would not stay in the table of address translations.
     */
    public static final int TOUCHED_AT_ONCE = 256;

    /** So few bytes stay in the processor's cache by themselves. */
    private static final int CACHED_BYTES = 512 << 10;

    private static final int PAGE_BITS = 22;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int SMALLEST_PAGE = 4 << 10;

    /** An appender's next page adds this share to its own so far, which bounds the space wasted and its short pages. */
    private static final int GROWTH_SHARE = 4;

    /** A thread may hold two appenders, with up to 40 short pages each. */
    private static final int SHORT_PAGES_A_THREAD = 80;

    private final MemoryBudget budget;
    private final int threads;
    private final String purpose;

    /** As long as the budget could ever need, so that it is never replaced under a reader. */
    private final byte[][] pages;

    private final Deque<Appender> idle = new ArrayDeque<>();
    private int count = 1;
    private long pageBytes;
    private long bytes;

    /**
     * Makes an address space for some threads to fill.
     *
     * @param purpose such as "the cache of lookup pay", for the message when the budget runs out
     */
    public Pages(MemoryBudget budget, int threads, String purpose) {
        this.budget = budget;
        this.threads = threads;
        this.purpose = purpose;
        int fullPages = (int) (Math.min(budget.limit(), 1L << (ADDRESS_BITS - 1)) >> PAGE_BITS);
        this.pages = new byte[fullPages + (threads + 1) * SHORT_PAGES_A_THREAD][];
    }

    /** Another address space for the same purpose. */
    Pages sibling() {
        return new Pages(budget, threads, purpose);
    }

    byte[] page(long address) {
        return pages[(int) (address >>> PAGE_BITS)];
    }

    static int offset(long address) {
        return (int) address & (PAGE_SIZE - 1);
    }

    long word(long address) {
        return Words.get(page(address), offset(address));
    }

    void setWord(long address, long word) {
        Words.put(page(address), offset(address), word);
    }

    /**
     * Brings the bytes at some addresses, and {@code ahead} bytes further on, into the processor's cache. Java has no
     * prefetch, but in a loop this short the processor waits for a dozen reads at once.
     */
    void touch(long[] addresses, int from, int to, int ahead) {
        if (pageBytes < CACHED_BYTES) {
            return;
        }
        int sum = 0;
        for (int i = from; i < to; i++) {
            byte[] page = page(addresses[i]);
            sum += page[offset(addresses[i])] + page[offset(addresses[i]) + ahead];
        }
        keep(sum);
    }

    /** As {@link #touch}, for about two cache lines at each address. A further line costs least if it is read now. */
    void touchWide(long[] addresses, int count) {
        if (pageBytes < CACHED_BYTES) {
            return;
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            byte[] page = page(addresses[i]);
            int at = offset(addresses[i]);
            sum += page[at] + page[at + 63] + page[Math.min(at + 120, page.length - 1)];
        }
        keep(sum);
    }

    private static void keep(int sum) {
        if (sum == Integer.MIN_VALUE) {
            throw new AssertionError(
                    "no sum of so few bytes is this low, but the compiler must make the reads to know");
        }
    }

    public synchronized long bytes() {
        return bytes;
    }

    /** Charges memory that belongs with these pages but is not in them; a negative size gives it back. */
    public synchronized void charge(long size) {
        budget.charge(size, purpose);
        bytes += size;
    }

    /** Gives the memory back to the budget. Nothing may be read afterwards. */
    public synchronized void release() {
        Arrays.fill(pages, 0, count, null);
        budget.release(bytes);
        bytes = 0;
    }

    private long addPages(int number, int size) {
        int first = reservePages(number, size);
        // Outside the lock, since clearing fresh memory is slow. No other thread has an address in them yet.
        for (int page = first; page < first + number; page++) {
            pages[page] = new byte[size + Words.SLACK];
        }
        return (long) first << PAGE_BITS;
    }

    private synchronized int reservePages(int number, int size) {
        charge((long) number * size);
        pageBytes += (long) number * size;
        count += number;
        return count - number;
    }

    /** An appender that nobody else holds. Closing it lets the next holder go on where it has stopped. */
    public synchronized Appender appender() {
        return idle.isEmpty() ? new Appender() : idle.pop();
    }

    /** One thread's way to take space. */
    public final class Appender implements AutoCloseable {
        private long next;
        private long end;
        private long taken;

        private Appender() {}

        /**
         * Space for a record. Records that are written in the order they were taken may overrun, as {@link Words#copy}
         * does.
         */
        long record(int size) {
            if (next + size >= end) {
                if (size >= PAGE_SIZE) {
                    return addPages(1, size);
                }
                extend(size);
            }
            next += size;
            return next - size;
        }

        /** Space for an array of words. Its start may have been overrun by what was written before. */
        long words(long count) {
            long size = count * Long.BYTES;
            next = (next + 7) & ~7L;
            if (next + size >= end) {
                extend(size);
            }
            next += size;
            return next - size;
        }

        private void extend(long needed) {
            int number = (int) (needed >> PAGE_BITS) + 1;
            int size = (int) Math.min(PAGE_SIZE, Math.max(needed + 1, Math.max(SMALLEST_PAGE, taken / GROWTH_SHARE)));
            taken += size;
            next = addPages(number, size);
            end = next + (long) number * size;
        }

        Pages pages() {
            return Pages.this;
        }

        @Override
        public void close() {
            synchronized (Pages.this) {
                idle.push(this);
            }
        }
    }
}
