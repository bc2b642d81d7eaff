package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vectors;
import io.keyhit.error.DamagedFile;
import io.keyhit.flow.Lane;
import io.keyhit.index.Candidates;
import io.keyhit.index.Pairs;

/**
 * {@code on_multiple: all} for one batch. Each incoming row gives a row for each hit, in order. One without hits, or
 * with an error, gives a row without a match, which carries the error on to be settled in its place.
 */
final class Expansion {
    private final Lookup lookup;
    private final Batch batch;
    private final Lookup.Expanded output;

    private long resumed = System.nanoTime();
    private final Inquiry inquiry;
    private Search search;

    /** The first incoming row, as an index into the selection, that may still give rows; and how many it has given. */
    private int unfinished;

    private int given;

    /** How many hits of that row to pass over, because they were handed on before its cache had to be built again. */
    private int repeated;

    private int[] parents = {};
    private int[] copyNumbers = {};
    private long[] addresses = {};
    private int size;
    private int copies;

    Expansion(Lookup lookup, Batch batch, Lane lane, Lookup.Expanded output) {
        this.lookup = lookup;
        this.batch = batch;
        this.output = output;
        this.inquiry = new Inquiry(lookup, batch, batch.rows(), lane);
        this.search = new Search(lookup, inquiry);
    }

    void run() {
        try {
            search.probe(this::take);
            emit(Integer.MAX_VALUE, true);
        } catch (DamagedFile e) {
            lookup.matcher().recover(e);
            inquiry.restart();
            search = new Search(lookup, inquiry);
            repeated = given;
            run();
        }
    }

    private void take(Candidates candidates) {
        Pairs pairs = search.pairs();
        for (int probe = 0; probe < candidates.rows().count(); probe++) {
            if (candidates.rows().row(probe) < inquiry.rows().row(unfinished)) {
                continue;
            }
            do {
                if (pairs.room() == 0) {
                    emit(candidates.rows().row(probe), false);
                }
            } while (candidates.next(probe, pairs.room(), pairs));
        }
    }

    /** Hands on the waiting pairs' hits, and finishes the incoming rows before {@code currentRow}. */
    private void emit(int currentRow, boolean last) {
        int hits = search.sift(Integer.MAX_VALUE);
        Selection rows = inquiry.rows();
        begin(hits + rows.count() - unfinished);
        int next = unfinished;
        int copy = given;
        for (int hit = 0; next < rows.count(); next++, copy = 0) {
            int row = rows.row(next);
            for (; hit < hits && search.pairs().rows()[hit] == row; hit++) {
                if (repeated > 0) {
                    repeated--;
                } else {
                    add(row, copy++, search.pairs().addresses()[hit]);
                }
            }
            if (row >= currentRow) {
                break;
            }
            repeated = 0;
            if (copy == 0 || batch.error(row) != null) {
                add(row, copy, 0);
            }
        }
        Batch expanded = assemble(rows.slice(unfinished, next - unfinished), last);
        unfinished = next;
        given = copy;
        lookup.verdicts().counters().addTime(System.nanoTime() - resumed);
        output.accept(expanded, copies);
        resumed = System.nanoTime();
    }

    private void begin(int most) {
        if (parents.length < most) {
            parents = new int[most];
            copyNumbers = new int[most];
            addresses = new long[most];
        }
        size = 0;
        copies = 0;
    }

    private void add(int row, int copy, long address) {
        copies += copy > 0 ? 1 : 0;
        parents[size] = row;
        copyNumbers[size] = copy;
        addresses[size++] = address;
    }

    /** Nothing is counted or settled before the matches have been read, which may fail. */
    private Batch assemble(Selection finished, boolean last) {
        int[] matched = new int[size];
        long[] found = new long[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            matched[count] = i;
            found[count] = addresses[i];
            count += addresses[i] == 0 ? 0 : 1;
        }
        Matches matches = new Matches(lookup, search.store(), size, count);
        matches.offer(matched, found, count);
        lookup.verdicts().count(inquiry, batch.sound(finished));
        Batch expanded = new Batch(
                Vectors.take(batch.columns(), parents, size),
                Selection.all(size),
                batch.origin().multiplied(parents, copyNumbers, size),
                last && batch.endsChunk());
        for (int i = 0; i < size; i++) {
            if (addresses[i] == 0) {
                settle(parents[i], expanded, i);
            }
        }
        return expanded.append(matches.columns(expanded, expanded.sound(expanded.rows())));
    }

    private void settle(int incomingRow, Batch expanded, int row) {
        lookup.verdicts().decide(inquiry, incomingRow);
        RowError error = batch.error(incomingRow);
        if (error != null) {
            expanded.fail(row, error);
        }
    }
}
