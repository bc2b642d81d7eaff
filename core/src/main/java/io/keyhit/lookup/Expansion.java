package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vectors;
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
    private final Search search;

    /** The first incoming row, as an index into the selection, that may still give rows; and how many it has given. */
    private int unfinished;

    private int given;

    private int[] parents = {};
    private int[] copyNumbers = {};
    private long[] addresses = {};
    private int size;
    private int copies;

    Expansion(Lookup lookup, Batch batch, Lane lane, Lookup.Expanded output) {
        this.lookup = lookup;
        this.batch = batch;
        this.output = output;
        this.search = new Search(lookup, batch, batch.rows(), lane);
    }

    void run() {
        search.probe(this::take);
        emit(Integer.MAX_VALUE, true);
    }

    private void take(Candidates candidates) {
        Pairs pairs = search.pairs();
        for (int probe = 0; probe < candidates.rows().count(); probe++) {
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
        Selection rows = search.rows();
        int firstFinished = unfinished;
        begin(hits + rows.count() - unfinished);
        int hit = 0;
        for (; unfinished < rows.count(); unfinished++, given = 0) {
            int row = rows.row(unfinished);
            for (; hit < hits && search.pairs().rows()[hit] == row; hit++) {
                add(row, search.pairs().addresses()[hit]);
            }
            if (row >= currentRow) {
                break;
            }
            if (given == 0 || batch.error(row) != null) {
                add(row, 0);
            }
        }
        Batch expanded = assemble(firstFinished, last);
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

    private void add(int row, long address) {
        copies += given > 0 ? 1 : 0;
        parents[size] = row;
        copyNumbers[size] = given++;
        addresses[size++] = address;
    }

    private Batch assemble(int firstFinished, boolean last) {
        Selection finished = search.rows().slice(firstFinished, unfinished - firstFinished);
        lookup.verdicts().count(search, batch.sound(finished));
        Batch expanded = new Batch(
                Vectors.take(batch.columns(), parents, size),
                Selection.all(size),
                batch.origin().multiplied(parents, copyNumbers, size),
                last && batch.endsChunk());
        int[] matched = new int[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (addresses[i] != 0) {
                matched[count] = i;
                addresses[count++] = addresses[i];
            } else {
                settle(parents[i], expanded, i);
            }
        }
        Matches matches = new Matches(lookup, search.store(), size, count);
        matches.offer(matched, addresses, count);
        return expanded.append(matches.columns(expanded, expanded.sound(expanded.rows())));
    }

    private void settle(int incomingRow, Batch expanded, int row) {
        lookup.verdicts().decide(search, incomingRow);
        RowError error = batch.error(incomingRow);
        if (error != null) {
            expanded.fail(row, error);
        }
    }
}
