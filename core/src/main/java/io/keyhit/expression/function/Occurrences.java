package io.keyhit.expression.function;

import io.keyhit.data.Words;

/**
 * Finds the places of one text in another, overlapping ones too, in either direction. It is the Knuth-Morris-Pratt
 * search, which takes linear time on any data. One instance serves search after search.
 */
final class Occurrences {
    static final int NONE = Integer.MAX_VALUE;

    /** For each length matched, the length that is still matched when the next byte differs. */
    private int[] fallbacks = new int[16];

    private byte[] text = {};
    private byte[] sought = {};
    private int soughtFirst;
    private int length;
    private int step;
    private int at;
    private int stop;
    private int matched;

    /** Starts a search for the occurrences that begin at {@code from} or after it. Empty text occurs nowhere. */
    void forward(Span in, Span wanted, int from) {
        begin(in, wanted, wanted.start(), 1, from, in.end());
    }

    /** Starts a search for the occurrences that begin at {@code from} or before it, the last first. */
    void backward(Span in, Span wanted, int from) {
        begin(in, wanted, wanted.end() - 1, -1, Math.min(in.end(), from + wanted.size()) - 1, in.start() - 1);
    }

    private void begin(Span in, Span wanted, int first, int direction, int from, int limit) {
        text = in.bytes();
        sought = wanted.bytes();
        soughtFirst = first;
        length = wanted.size();
        step = direction;
        stop = limit;
        matched = 0;
        if (length == 0 || length > in.size()) {
            at = limit;
            return;
        }
        at = from;
        if (fallbacks.length <= length) {
            fallbacks = new int[length + 1];
        }
        for (int i = 1; i < length; i++) {
            fallbacks[i + 1] = extend(fallbacks[i], sought[first + i * step]);
        }
    }

    private int extend(int count, byte next) {
        int kept = count;
        while (sought[soughtFirst + kept * step] != next) {
            if (kept == 0) {
                return 0;
            }
            kept = fallbacks[kept];
        }
        return kept + 1;
    }

    /** The offset at which the next occurrence begins, or {@link #NONE}. */
    int next() {
        int count = matched;
        for (int offset = at; offset != stop; offset += step) {
            if (count == 0 && step > 0) {
                offset = nextStart(offset);
                if (offset >= stop) {
                    break;
                }
            }
            count = extend(count, text[offset]);
            if (count == length) {
                matched = fallbacks[length];
                at = offset + step;
                return step > 0 ? at - length : offset;
            }
        }
        at = stop;
        return NONE;
    }

    /** The first offset from this one on that has the first byte sought, or any that is not before the end. */
    private int nextStart(int from) {
        long first = (sought[soughtFirst] & 0xFF) * Words.ONES;
        for (int offset = from; offset < stop; offset += Long.BYTES) {
            long equal = Words.equalBytes(Words.get(text, offset), first);
            if (equal != 0) {
                return offset + (Long.numberOfTrailingZeros(equal) >> 3);
            }
        }
        return stop;
    }
}
