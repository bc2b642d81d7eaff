package io.keyhit.lookup;

import io.keyhit.data.Origin;
import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * The keys of some rows that missed. Each row draws a lot from its number, and the lowest lots stay, so the sample does
 * not depend on threads or chunks, and once it is full few rows cost more than a multiplication.
 */
public final class MissSample {
    private static final int SIZE = 2048;
    private static final int LONGEST_TEXT = 1024;

    /** One row's key, as vectors of one row that are copies. */
    public record Miss(long lot, long row, Vector[] key) implements Comparable<Miss> {
        @Override
        public int compareTo(Miss other) {
            int order = Long.compare(lot, other.lot);
            for (int i = 0; i < key.length && order == 0; i++) {
                order = key[i].compare(0, other.key[i], 0);
            }
            return order;
        }
    }

    private final boolean earliestOnly;
    private final TreeSet<Miss> kept = new TreeSet<>();
    private volatile long highestLot = Long.MAX_VALUE;

    /** Where a miss stops the run, only the earliest is sure to be met. */
    MissSample(boolean earliestOnly) {
        this.earliestOnly = earliestOnly;
    }

    void add(Probes probes, Selection missed) {
        Origin origin = probes.batch().origin();
        long highest = highestLot;
        for (int i = 0; i < missed.count(); i++) {
            long number = origin.rowNumber(missed.row(i));
            long lot = earliestOnly ? number : lot(number);
            if (lot <= highest) {
                offer(lot, number, probes, missed.row(i));
                highest = highestLot;
            }
        }
    }

    private static long lot(long rowNumber) {
        long mixed = rowNumber * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    }

    private void offer(long lot, long number, Probes probes, int row) {
        if (!probes.rows().has(row)) {
            return;
        }
        for (Vector part : probes.keys()) {
            if (part.isNull(row) || (part instanceof TextVector text && Slice.length(text.slice(row)) > LONGEST_TEXT)) {
                return;
            }
        }
        Vector[] key = new Vector[probes.keys().length];
        for (int i = 0; i < key.length; i++) {
            key[i] = copy(probes.keys()[i], row);
        }
        keep(new Miss(lot, number, key));
    }

    private static Vector copy(Vector part, int row) {
        if (part instanceof TextVector text) {
            return TextVector.of(text.string(row));
        }
        ValueVector value = ((ValueVector) part).take(new int[] {row}, 1);
        value.setWritten(null);
        return value;
    }

    private synchronized void keep(Miss miss) {
        kept.add(miss);
        if (kept.size() > (earliestOnly ? 1 : SIZE)) {
            kept.pollLast();
            highestLot = kept.last().lot();
        }
    }

    /** In the order of their rows. */
    public synchronized List<Miss> misses() {
        List<Miss> misses = new ArrayList<>(kept);
        misses.sort((one, other) -> Long.compare(one.row(), other.row()));
        return misses;
    }
}
