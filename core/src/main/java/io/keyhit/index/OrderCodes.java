package io.keyhit.index;

import java.util.Arrays;
import java.util.List;

/**
 * Gives keys of any length one-word codes that order exactly as they do against a reference's keys, so that searching
 * and sorting need only compare {@code long}s. The reference's codes are even; an odd one lies between two of them.
 *
 * <p>Mostly every key of the reference is <em>short</em>: it fits a word and leaves the lowest bit clear. Then that
 * word is its code. Otherwise the distinct keys are sorted into a dictionary, and a code is twice a rank.
 */
final class OrderCodes {
    private final Pages pages;

    /** The dictionary's length, or 0 if there is none. */
    private final int size;

    /** The dictionary: each key's first word, then each key's {@linkplain #provisional provisional code}. */
    private final long dictionary;

    /** Where a dictionary is. Its size is 0 if there is none. */
    record Dictionary(long address, int size) {}

    OrderCodes(Pages pages, Dictionary where) {
        this.pages = pages;
        this.size = where.size();
        this.dictionary = where.address();
    }

    /** A short key's word or else, marked by the lowest bit, the address that this stores the key at. */
    static long provisional(Keys keys, int row, Pages.Appender appender) {
        long word = keys.firstWord(row) ^ Long.MIN_VALUE;
        return keys.length(row) <= Long.BYTES && isShort(word) ? word : (keys.store(row, 0, appender) << 1) | 1;
    }

    private static boolean isShort(long provisional) {
        return (provisional & 1) == 0;
    }

    /** Replaces the provisional codes of a whole reference, whose long keys are in {@code pages}, by the final ones. */
    static Dictionary settle(List<long[]> blocks, Pages pages) {
        long marks = 0;
        int count = 0;
        for (long[] block : blocks) {
            for (long code : block) {
                marks |= code;
            }
            count += block.length;
        }
        return isShort(marks) ? new Dictionary(0, 0) : rank(blocks, count, pages);
    }

    /** The order of items whose keys have these provisional codes. */
    static Sorter.Order order(long[] codes, Pages pages) {
        return new Sorter.Order() {
            @Override
            public long word(int item, int index) {
                return OrderCodes.word(codes[item], index, pages);
            }

            @Override
            public boolean hasWord(int item, int index) {
                return !isShort(codes[item]) && StoredKeys.length(pages, codes[item] >>> 1) > index * Long.BYTES;
            }
        };
    }

    private static Dictionary rank(List<long[]> blocks, int count, Pages pages) {
        long scratch = 40L * count;
        pages.charge(scratch);
        long[] codes = new long[count];
        int at = 0;
        for (long[] block : blocks) {
            System.arraycopy(block, 0, codes, at, block.length);
            at += block.length;
        }
        int[] sorted = new int[count];
        Arrays.setAll(sorted, item -> item);
        new Sorter().sort(sorted, 0, count, order(codes, pages));
        long[] distinct = new long[count];
        int size = 0;
        for (int item : sorted) {
            if (size == 0 || !same(distinct[size - 1], codes[item], pages)) {
                distinct[size++] = codes[item];
            }
            codes[item] = 2L * (size - 1);
        }
        at = 0;
        for (long[] block : blocks) {
            System.arraycopy(codes, at, block, 0, block.length);
            at += block.length;
        }
        long dictionary;
        try (Pages.Appender appender = pages.appender()) {
            // The first words may have been overrun, but all are written here.
            dictionary = appender.words(2L * size);
        }
        for (int i = 0; i < size; i++) {
            pages.setWord(dictionary + (long) i * Long.BYTES, word(distinct[i], 0, pages));
            pages.setWord(dictionary + ((long) size + i) * Long.BYTES, distinct[i]);
        }
        pages.charge(-scratch);
        return new Dictionary(dictionary, size);
    }

    private static long word(long provisional, int index, Pages pages) {
        return isShort(provisional) ? provisional : StoredKeys.word(pages, provisional >>> 1, index) ^ Long.MIN_VALUE;
    }

    private static boolean same(long one, long other, Pages pages) {
        return (isShort(one) || isShort(other)) ? one == other : StoredKeys.same(pages, one >>> 1, other >>> 1);
    }

    /** The codes of some keys, in the selection's order. */
    long[] codes(Keys keys) {
        long[] codes = new long[keys.count()];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = (keys.firstWord(i) ^ Long.MIN_VALUE) | (size == 0 && keys.length(i) > Long.BYTES ? 1 : 0);
        }
        if (size > 0) {
            lookUp(keys, codes);
        }
        return codes;
    }

    /** Replaces first words by codes. Only among the keys that share a first word are bytes compared. */
    private void lookUp(Keys keys, long[] codes) {
        long[] below = new long[codes.length];
        Arrays.setAll(below, i -> codes[i] - 1);
        int[] froms = countAtMost(below);
        int[] tos = countAtMost(codes);
        for (int i = 0; i < codes.length; i++) {
            codes[i] = search(keys, i, froms[i], tos[i]);
        }
    }

    /** For each limit, how many of the dictionary's first words are at most that. */
    private int[] countAtMost(long[] limits) {
        long[] positions = new long[limits.length];
        int[] counts = new int[limits.length];
        Arrays.fill(positions, dictionary);
        Arrays.fill(counts, size);
        SortedWords.findLastAtMost(pages, positions, counts, Long.BYTES, limits, limits.length);
        Arrays.setAll(
                counts,
                i -> (int) ((positions[i] - dictionary) / Long.BYTES)
                        + (pages.word(positions[i]) <= limits[i] ? 1 : 0));
        return counts;
    }

    private long search(Keys keys, int row, int from, int to) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            long known = pages.word(dictionary + ((long) size + middle) * Long.BYTES);
            int order = isShort(known) ? 0 : keys.compare(row, pages, known >>> 1);
            if (order == 0) {
                return 2L * middle;
            }
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle : high;
        }
        return 2L * low - 1;
    }
}
