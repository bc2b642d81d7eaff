package io.keyhit.step;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what becomes of rows, so that a run can prove that it has lost none. */
public final class Tally {
    /** What can happen to a row. The first two bring one into the flow, and the rest take one out. */
    public enum Event {
        READ,
        /** A further copy, or a group. */
        ADDED,
        /** Into a group. */
        MERGED,
        DROPPED,
        REJECTED,
        /** To a target, or to a cache. */
        DELIVERED
    }

    /** A stage that has been ended. */
    public record Labelled(Stage.Label label, Stage stage) {}

    private final Map<Event, AtomicLong> counts = new EnumMap<>(Event.class);
    private volatile @Nullable Pardons pardons;
    private final List<Labelled> stages = new ArrayList<>();
    private Stage open = new Stage();

    public Tally() {
        for (Event event : Event.values()) {
            counts.put(event, new AtomicLong());
        }
    }

    public void add(Event event, long rows) {
        if (rows != 0) {
            requireNonNull(counts.get(event)).addAndGet(rows);
        }
    }

    /** From now on, the rows that would stop the run are dropped and noted there. Only for a run that writes nothing. */
    public void pardon(Pardons noted) {
        pardons = noted;
    }

    boolean pardons(String where, Origin origin, int row, RowError error) {
        Pardons noted = pardons;
        return noted != null && noted.grant(where, origin, row, error);
    }

    public long count(Event event) {
        return requireNonNull(counts.get(event)).get();
    }

    /** The stage whose operators are being bound. */
    public Stage stage() {
        return open;
    }

    /** Ends and returns that stage, and starts the next. */
    public Stage endStage(Stage.Label label) {
        Stage ended = open;
        stages.add(new Labelled(label, ended));
        open = new Stage();
        return ended;
    }

    /** In the order of the flow. */
    public List<Labelled> stages() {
        return stages;
    }

    /** Forgets all rows so far. */
    public void reset() {
        counts.values().forEach(count -> count.set(0));
        stages.forEach(each -> each.stage().reset());
    }

    /** Stops a run in which rows have vanished or appeared, before it publishes anything. */
    public void requireBalance() {
        long in = count(Event.READ) + count(Event.ADDED);
        long out = count(Event.MERGED) + count(Event.DROPPED) + count(Event.REJECTED) + count(Event.DELIVERED);
        if (in != out) {
            throw new IllegalStateException(in + " rows came in but " + out + " are accounted for");
        }
    }
}
