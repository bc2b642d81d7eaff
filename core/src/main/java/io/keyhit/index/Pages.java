package io.keyhit.index;

import io.keyhit.data.MemoryBudget;
import io.keyhit.data.Words;
import io.keyhit.error.DamagedFile;
import io.keyhit.error.KeyhitException;
import io.keyhit.flow.Workers;
import io.keyhit.storage.BlockWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One 64-bit address space, made of pages of bytes that are charged to the budget. The first pages fill only part of
 * their addresses, so that a small cache is small. A record lies within one page, which is made longer for it if need
 * be; an array of words may span several. The address 0 is never given out.
 *
 * <p>Pages that have been written to a file can be read from there as they are needed, through the same methods.
 */
public final class Pages {
    /** The bits that an address needs. Those above are free for flags. */
    static final int ADDRESS_BITS = 42;

    /**
     * How many addresses to {@link #touch} before using them. More would not stay in the table of address translations.
     */
    public static final int TOUCHED_AT_ONCE = 256;

    /** About two cache lines. */
    static final int WIDE_REACH = 120;

    /** So few bytes stay in the processor's cache by themselves. */
    private static final int CACHED_BYTES = 512 << 10;

    static final int PAGE_BITS = 22;
    static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int SMALLEST_PAGE = 4 << 10;

    /**
     * With its slack and header it still fits 4 MiB, where a whole page takes a further region of the G1 collector. Only an
     * array that spans pages has whole ones.
     */
    private static final int USUAL_PAGE = PAGE_SIZE - 2 * Words.SLACK;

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
    /** By page, the longest record that starts in it. */
    private final int[] longestRecords;
    /** Where the pages are, if they are not here. */
    private final @Nullable PageFile file;

    /** By page, where it starts in its array, once pages share arrays. */
    private int @Nullable [] starts;

    private int count;
    private long pageBytes;
    private long bytes;

    /**
     * Makes an address space for some threads to fill.
     *
     * @param purpose such as "the cache of lookup pay", for the message when the budget runs out
     */
    public Pages(MemoryBudget budget, int threads, String purpose) {
        this(budget, threads, purpose, 1);
    }

    /** Makes one whose addresses come after those of the pages before {@code firstPage}. */
    public Pages(MemoryBudget budget, int threads, String purpose, int firstPage) {
        this(budget, threads, purpose, firstPage, null);
    }

    /** Makes one for about that many bytes of one batch, which are freed with it. */
    static Pages forBatch(long bytes) {
        return new Pages(new MemoryBudget(4 * bytes + PAGE_SIZE), 0, "a batch of rows");
    }

    Pages(PageFile file) {
        this(new MemoryBudget(0), 0, "", 1, file);
    }

    private Pages(MemoryBudget budget, int threads, String purpose, int firstPage, @Nullable PageFile file) {
        this.budget = budget;
        this.threads = threads;
        this.purpose = purpose;
        this.file = file;
        this.count = firstPage;
        long most = firstPage + (budget.limit() >> PAGE_BITS) + (threads + 1L) * SHORT_PAGES_A_THREAD;
        this.pages = new byte[(int) Math.min(most, 1 << (ADDRESS_BITS - PAGE_BITS))][];
        this.longestRecords = new int[pages.length];
    }

    /** Reads all of a file's pages into memory. */
    static Pages read(PageFile file, MemoryBudget budget, String purpose, Workers workers) {
        Pages read = new Pages(budget, 0, purpose, file.pages() + 1);
        for (int page = 1; page <= file.pages(); page++) {
            read.pageBytes += file.length(page);
        }
        read.charge(read.pageBytes);
        try {
            workers.forEach(file.pages(), index -> {
                read.pages[index + 1] = new byte[file.length(index + 1) + Words.SLACK];
                file.read(index + 1, read.pages[index + 1]);
            });
        } catch (DamagedFile e) {
            read.release();
            throw e;
        }
        return read;
    }

    /** Writes the pages from {@code firstPage} on, and adds where each has gone. */
    synchronized void write(int firstPage, BlockWriter out, List<PageFile.Extent> extents) {
        if (starts != null) {
            throw new IllegalStateException("joined pages cannot be written");
        }
        for (int page = firstPage; page < count; page++) {
            extents.add(PageFile.write(pages[page], pages[page].length - Words.SLACK, longestRecords[page], out));
        }
    }

    /** {@linkplain #join Joins} the pages if they are in memory, and both the budget and the heap have room for a second copy. */
    public synchronized void joinIfRoom() {
        if (file == null && starts == null && budget.free() >= pageBytes && PageJoiner.heapHasRoom(pageBytes)) {
            join();
        }
    }

    /**
     * Makes finished pages {@linkplain PageJoiner quicker to read}. Nothing may use them meanwhile, or add to or {@link
     * #write} them afterwards.
     */
    synchronized void join() {
        starts = PageJoiner.join(pages, count, pageBytes);
    }

    /** Another address space for the same purpose. */
    Pages sibling() {
        return new Pages(budget, threads, purpose);
    }

    /** The bytes that have, at its {@linkplain #offset offset}, the record or the word at an address. */
    byte[] page(long address) {
        return file == null ? pages[(int) (address >>> PAGE_BITS)] : file.block(address);
    }

    int offset(long address) {
        if (file != null) {
            return file.offset(address);
        }
        int inPage = (int) address & (PAGE_SIZE - 1);
        return starts == null ? inPage : starts[(int) (address >>> PAGE_BITS)] + inPage;
    }

    /** Whether that many bytes of an array of words lie side by side in the {@linkplain #page array} of the first. */
    boolean isInOnePiece(long address, int length) {
        return file == null
                ? !isSplit(address, address + length)
                : offset(address) + length <= page(address).length - Words.SLACK;
    }

    /** Whether the words from one address up to another may lie in different {@linkplain #page arrays}. */
    boolean isSplit(long from, long to) {
        return file != null || (from ^ (to - 1)) >= PAGE_SIZE;
    }

    long word(long address) {
        return Words.get(page(address), offset(address));
    }

    /** A copy of some bytes of an array of words, which may span pages. */
    byte[] copyWords(long address, int length) {
        byte[] copy = new byte[length];
        for (int at = 0; at < length; at += Long.BYTES) {
            Words.put(copy, at, word(address + at));
        }
        return copy;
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

    /** As {@link #touch}, for each cache line up to {@code reach} bytes further on. A further line costs least if it is read now. */
    void touchWide(long[] addresses, int count, int reach) {
        if (pageBytes < CACHED_BYTES) {
            return;
        }
        int sum = 0;
        for (int i = 0; i < count; i++) {
            byte[] page = page(addresses[i]);
            int at = offset(addresses[i]);
            int last = Math.min(at + reach, page.length - 1);
            sum += page[at] + page[(at + last) >>> 1] + page[last];
            if (reach > WIDE_REACH + Long.BYTES) {
                sum += page[at + ((last - at) >> 2)] + page[last - ((last - at) >> 2)];
            }
        }
        keep(sum);
    }

    /** Uses a sum of bytes that were read only to bring them into the processor's cache. */
    public static void keep(int sum) {
        if (sum == Integer.MIN_VALUE) {
            throw new AssertionError(
                    "no sum of so few bytes is this low, but the compiler must make the reads to know");
        }
    }

    public synchronized long bytes() {
        return file == null ? bytes : file.bytesHeld();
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
        if (count + number > pages.length) {
            throw KeyhitException.machine(
                    purpose + " is in more pieces than can be addressed. Give the run more --memory.");
        }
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
        private int longest;

        private Appender() {}

        /**
         * Space for a record. Records that are written in the order they were taken may overrun, as {@link Words#copy}
         * does.
         */
        long record(int size) {
            if (next + size >= end) {
                if (size >= PAGE_SIZE) {
                    return noteLongest(addPages(1, size), size);
                }
                extend(size);
            }
            if (size > longest) {
                longest = size;
                noteLongest(next, size);
            }
            next += size;
            return next - size;
        }

        /** Has its next page hold about that many bytes. */
        void expect(int size) {
            taken = (long) size * GROWTH_SHARE;
        }

        private long noteLongest(long address, int size) {
            longestRecords[(int) (address >>> PAGE_BITS)] = size;
            return address;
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
            long usual = Math.min(USUAL_PAGE, Math.max(SMALLEST_PAGE, taken / GROWTH_SHARE));
            int size = (int) Math.min(PAGE_SIZE, Math.max(needed + 1, usual));
            taken += size;
            longest = 0;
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
