package io.keyhit.dynamic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds its way among the versions of a key. One thread uses it at a time. */
final class Timeline {
    /** A search steps through this many versions one by one, which needs no memory. */
    private static final int FEW_VERSIONS = 16;

    final int from;
    final int to;
    final int flag;
    final Cells opening;
    final Cells closing;
    private final Versions versions;
    private final Cells view;
    private final Cells otherView;
    /** By the key's number, for the first versions of a long history: the index of the last earlier one that ends later, or -1. */
    private final Map<Integer, List<Integer>> skips = new HashMap<>();

    Timeline(Roles.History history, RowCodec codec, Versions versions) {
        this.versions = versions;
        this.from = codec.place(history.from());
        this.to = codec.place(history.to());
        this.flag = codec.place(history.flag());
        this.opening = codec.constant(history.opening());
        this.closing = codec.constant(history.closing());
        this.view = codec.newView();
        this.otherView = codec.newView();
    }

    private boolean isCurrent(Cells version) {
        return version.isNull(to) || version.isSame(to, opening);
    }

    boolean isCurrent(long version) {
        return isCurrent(versions.read(version, view));
    }

    /** Puts the versions of a key in order, given any of them, and returns the current one or, if none is, the first. */
    long arrange(long any) {
        List<Long> history = versions.history(any);
        history.sort((one, other) -> versions.read(one, view).compare(from, versions.read(other, otherView), from));
        return history.stream().filter(this::isCurrent).findFirst().orElse(history.get(0));
    }

    /** Moves a version that has just been added to its place in its key's history. It succeeds one that is being closed. */
    void place(long added, long closed) {
        List<Long> history = versions.history(added);
        history.remove(history.size() - 1);
        history.add(startedBy(history, versions.read(added, otherView)), added);
        List<Integer> known = skips.isEmpty() ? null : skips.get(versions.key(added));
        if (known != null) {
            // The skips from the closed version on were computed with its open end.
            int index = startedBy(history, versions.read(closed, otherView)) - 1;
            while (history.get(index) != closed) {
                index--;
            }
            known.subList(Math.min(index, known.size()), known.size()).clear();
        }
    }

    /** How many versions start no later than the time in a row's {@code from}. */
    private int startedBy(List<Long> history, Cells time) {
        int low = 0;
        for (int high = history.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            boolean started = versions.read(history.get(middle), view).compare(from, time, from) <= 0;
            low = started ? middle + 1 : low;
            high = started ? high : middle;
        }
        return low;
    }

    /** Whether another version of its key has the same start. */
    boolean hasTwin(long version) {
        List<Long> history = versions.history(version);
        Cells time = versions.read(version, otherView);
        int started = startedBy(history, time);
        return started > 1 && versions.read(history.get(started - 2), view).isSame(from, time);
    }

    /** Of the versions of a key, given any of them, the one at that time, or 0. Of several, the one that starts last. */
    long at(long any, Cells time) {
        List<Long> history = versions.history(any);
        for (int i = startedBy(history, time) - 1; i >= 0; i = skip(history, i)) {
            Cells version = versions.read(history.get(i), view);
            if (isCurrent(version) || version.compare(to, time, from) > 0) {
                return history.get(i);
            }
        }
        return 0;
    }

    /** The index of the next version to try for a time at which the one at {@code index} has ended, or -1. */
    private int skip(List<Long> history, int index) {
        if (index < FEW_VERSIONS) {
            return index - 1;
        }
        List<Integer> known = skips.computeIfAbsent(versions.key(history.getFirst()), _ -> new ArrayList<>());
        while (known.size() <= index) {
            Cells next = versions.read(history.get(known.size()), otherView);
            int earlier = known.size() - 1;
            while (earlier >= 0 && !endsLater(versions.read(history.get(earlier), view), next)) {
                earlier = known.get(earlier);
            }
            known.add(earlier);
        }
        return known.get(index);
    }

    private boolean endsLater(Cells one, Cells other) {
        return !isCurrent(other) && (isCurrent(one) || one.compare(to, other, to) > 0);
    }
}
