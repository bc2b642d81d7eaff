package io.keyhit.index;

import io.keyhit.data.Selection;
import java.util.Arrays;

/**
 * The candidates when there are inequalities. One search serves all probes: going back to an earlier probe repeats what
 * it has given, which costs little as long as each visit asks for several times more than the last.
 */
final class RangeCandidates implements Candidates {
    private final Selection rows;
    private final long[] groups;
    private final int[] lengths;

    /** For each probe, the address of the last entry that meets the first inequality, or else of the first entry. */
    private final long[] lastEntries;

    /** For each probe, what a {@linkplain RangeSearch#glance glance} has shown. */
    private final long[] glances;

    private final int[] given;
    private final RangeSearch search;
    private int searched = -1;

    RangeCandidates(Pages pages, Selection rows, long[] groups, int[] lengths, long[][] limits) {
        this.rows = rows;
        this.groups = groups;
        this.lengths = lengths;
        int entryBytes = RangeGroup.entryBytes(limits.length);
        this.lastEntries = Arrays.copyOf(groups, rows.count());
        this.given = new int[rows.count()];
        this.search = new RangeSearch(pages, limits);

        int[] windows = Arrays.copyOf(lengths, rows.count());
        // A small group lies next to its key, and came into the cache with it.
        boolean narrowed = RangeDirectory.narrow(pages, lastEntries, windows, entryBytes, limits[0]);
        if (narrowed) {
            pages.touchWide(lastEntries, lastEntries.length, Pages.WIDE_REACH);
        }
        SortedWords.findLastAtMost(pages, lastEntries, windows, entryBytes, limits[0], windows.length);
        this.glances = glances();
    }

    private long[] glances() {
        long[] seen = new long[lastEntries.length];
        for (int i = 0; i < seen.length; i++) {
            seen[i] = search.glance(i, groups[i], lastEntries[i]);
        }
        return seen;
    }

    @Override
    public Selection rows() {
        return rows;
    }

    @Override
    public boolean next(int probe, int limit, Pairs pairs) {
        long glance = glances[probe];
        boolean ended = (glance & RangeSearch.ENDED) != 0;
        if (ended || (glance != 0 && limit == 1 && given[probe] == 0)) {
            long first = glance & ~RangeSearch.ENDED;
            if (first != 0) {
                pairs.add(rows.row(probe), first);
                given[probe]++;
            }
            return !ended;
        }
        return search(probe, limit, pairs);
    }

    private boolean search(int probe, int limit, Pairs pairs) {
        if (searched != probe) {
            searched = probe;
            search.start(probe, groups[probe], lengths[probe], lastEntries[probe]);
            for (int i = 0; i < given[probe]; i++) {
                search.next();
            }
        }
        for (int i = 0; i < limit && search.mayHaveMore(); i++) {
            long address = search.next();
            if (address != 0) {
                pairs.add(rows.row(probe), address);
                given[probe]++;
            }
        }
        return search.mayHaveMore();
    }
}
