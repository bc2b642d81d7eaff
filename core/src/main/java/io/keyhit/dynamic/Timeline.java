package io.keyhit.dynamic;

import java.util.List;

/** Finds its way among the versions of a key. One thread uses it at a time. */
final class Timeline {
    final int from;
    final int to;
    final int flag;
    final Cells opening;
    final Cells closing;
    private final Versions versions;
    private final Cells view;
    private final Cells otherView;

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

    /** Moves a version that has just been added to its place in its key's history. */
    void place(long added) {
        List<Long> history = versions.history(added);
        history.remove(history.size() - 1);
        history.add(startedBy(history, versions.read(added, otherView)), added);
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
        for (int i = startedBy(history, time) - 1; i >= 0; i--) {
            Cells version = versions.read(history.get(i), view);
            if (isCurrent(version) || version.compare(to, time, from) > 0) {
                return history.get(i);
            }
        }
        return 0;
    }
}
