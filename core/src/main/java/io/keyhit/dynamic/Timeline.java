package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds its way among the versions of a key. One thread uses it at a time. */
final class Timeline {
    final int from;
    final int to;
    final int flag;
    final Cells opening;
    final Cells closing;
    private final Cells view;
    private final Cells otherView;

    Timeline(Roles.History history, RowCodec codec) {
        this.from = codec.place(history.from());
        this.to = codec.place(history.to());
        this.flag = codec.place(history.flag());
        this.opening = codec.constant(history.opening());
        this.closing = codec.constant(history.closing());
        this.view = codec.newView();
        this.otherView = codec.newView();
    }

    boolean isCurrent(Cells version) {
        return version.isNull(to) || version.compare(to, opening, to) == 0;
    }

    boolean isCurrent(Version version) {
        return isCurrent(view.of(version.row));
    }

    /** Puts a key's versions in order, and returns the current one or, if none is, any. */
    Version arrange(List<Version> versions) {
        versions.sort((one, other) -> view.of(one.row).compare(from, otherView.of(other.row), from));
        return versions.stream().filter(this::isCurrent).findFirst().orElse(versions.get(0));
    }

    /** How many versions start no later than the time in a row's {@code from}. */
    int startedBy(List<Version> versions, Cells time) {
        int low = 0;
        for (int high = versions.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            boolean started = view.of(versions.get(middle).row).compare(from, time, from) <= 0;
            low = started ? middle + 1 : low;
            high = started ? high : middle;
        }
        return low;
    }

    /** Whether another version of its key has the same start. */
    boolean hasTwin(Version version) {
        List<Version> versions = requireNonNull(version.history);
        Cells time = otherView.of(version.row);
        int started = startedBy(versions, time);
        return started > 1 && view.of(versions.get(started - 2).row).compare(from, time, from) == 0;
    }

    /** The version at that time, or null. Of several, the one that starts last. */
    @Nullable
    Version at(List<Version> versions, Cells time) {
        for (int i = startedBy(versions, time) - 1; i >= 0; i--) {
            Cells version = view.of(versions.get(i).row);
            if (isCurrent(version) || version.compare(to, time, from) > 0) {
                return versions.get(i);
            }
        }
        return null;
    }
}
