package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes and changes the versions of one dynamic cache, and remembers which it has touched. One thread uses it at a time. */
final class RowEditor {
    private static final int NUMBERS_AT_ONCE = 512;

    private final RowCodec codec;
    private final @Nullable Timeline timeline;
    private final int[] tracked;
    private final int[] untracked;
    private final int[] overwritten;
    private final int[] notCopied;
    private final boolean[] keepsValue;
    private final int sequence;
    private final int sequencePosition;
    private final Cells nulls;
    private final Cells cached;
    private final Cells number;
    private final Cells[] sources;
    private final List<Version> touched = new ArrayList<>();
    private BigInteger lastEncoded;
    private Cells.@Nullable Block numbers;
    private int numbersUsed;
    private long growth;

    RowEditor(Roles roles, RowCodec codec, @Nullable Timeline timeline, BigInteger highestNumber) {
        this.codec = codec;
        this.timeline = timeline;
        this.tracked = codec.places(roles.tracked());
        this.untracked = codec.places(roles.untracked());
        this.overwritten = codec.places(roles.overwritten());
        this.notCopied = roles.notCopied().stream()
                .filter(codec.stored()::has)
                .mapToInt(codec::place)
                .toArray();
        this.keepsValue = new boolean[codec.width()];
        roles.keepsValue().forEach(position -> keepsValue[codec.place(position)] = true);
        this.sequencePosition = roles.sequence();
        this.sequence = codec.place(sequencePosition);
        this.nulls = codec.constant(new Roles.Values(Map.of(), Map.of()));
        this.cached = codec.newView();
        this.number = codec.newView();
        this.sources = new Cells[codec.width()];
        this.lastEncoded = highestNumber;
    }

    /** Makes versions of a key's rows in the reference, and returns the one that stands for the key. */
    Version adopt(List<byte[]> rows) {
        if (timeline == null) {
            return newVersion(rows.get(0), Version.State.LOADED, null);
        }
        List<Version> history = new ArrayList<>(rows.size());
        for (byte[] row : rows) {
            history.add(newVersion(row, Version.State.LOADED, history));
        }
        return timeline.arrange(history);
    }

    private Version newVersion(byte[] row, Version.State state, @Nullable List<Version> history) {
        growth += row.length + (history == null ? 1 : 2) * Version.OVERHEAD_BYTES;
        Version version = new Version(row, state, history);
        if (state != Version.State.LOADED) {
            touched.add(version);
        }
        return version;
    }

    Version insert(Cells incoming) {
        Arrays.fill(sources, incoming);
        List<Version> history = timeline == null ? null : new ArrayList<>(1);
        Version version = newVersion(composeNew(), Version.State.ADDED, history);
        if (history != null) {
            history.add(version);
        }
        return version;
    }

    /** The row of the sources, as a current version with the next number. */
    private byte[] composeNew() {
        if (timeline != null) {
            sources[timeline.to] = timeline.opening;
            take(timeline.flag, timeline.opening);
        }
        if (sequence >= 0) {
            sources[sequence] = nextNumber();
        }
        return Cells.compose(sources);
    }

    private void take(int place, Cells source) {
        if (place >= 0) {
            sources[place] = source;
        }
    }

    private Cells nextNumber() {
        if (numbers == null || numbersUsed == NUMBERS_AT_ONCE) {
            NumberVector next = new NumberVector(NUMBERS_AT_ONCE);
            for (int i = 0; i < NUMBERS_AT_ONCE; i++) {
                lastEncoded = lastEncoded.add(BigInteger.ONE);
                next.set(i, new BigDecimal(lastEncoded));
            }
            Batch batch = Batch.scratch(new Vector[0], NUMBERS_AT_ONCE);
            numbers = codec.encode(
                    new Roles.Values(Map.of(sequencePosition, (unused, rows) -> next), Map.of()), batch, batch.rows());
            numbersUsed = 0;
        }
        return number.of(numbers, numbersUsed++);
    }

    boolean differsInTracked(Version version, Cells incoming) {
        return differs(tracked, version, incoming);
    }

    boolean differsInOverwritten(Version version, Cells incoming) {
        return overwritten.length > 0 && differs(overwritten, version, incoming);
    }

    private boolean differs(int[] places, Version version, Cells incoming) {
        cached.of(version.row);
        for (int place : places) {
            if (isGiven(place, incoming) && cached.compare(place, incoming, place) != 0) {
                return true;
            }
        }
        return false;
    }

    private boolean isGiven(int place, Cells incoming) {
        return !keepsValue[place] || !incoming.isNull(place);
    }

    private void take(int[] places, Cells incoming) {
        for (int place : places) {
            sources[place] = isGiven(place, incoming) ? incoming : sources[place];
        }
    }

    private void startFrom(Version version) {
        Arrays.fill(sources, cached.of(version.row));
    }

    /** Changes a version in place. */
    void update(Version version, Cells incoming) {
        startFrom(version);
        take(tracked, incoming);
        take(untracked, incoming);
        replace(version);
    }

    /** Changes the overwritten columns in all versions of a key. */
    void overwrite(List<Version> history, Cells incoming) {
        for (Version version : history) {
            if (differs(overwritten, version, incoming)) {
                startFrom(version);
                take(overwritten, incoming);
                replace(version);
            }
        }
    }

    /** Closes the current version at the incoming row's time, and returns its changed copy. If it starts then, it is changed in place. */
    Version succeed(Version version, Cells incoming) {
        Timeline times = requireNonNull(timeline);
        startFrom(version);
        if (cached.compare(times.from, incoming, times.from) == 0) {
            update(version, incoming);
            return version;
        }
        take(tracked, incoming);
        take(untracked, incoming);
        take(notCopied, nulls);
        sources[times.from] = incoming;
        List<Version> history = requireNonNull(version.history);
        Version copy = newVersion(
                composeNew(),
                version.state == Version.State.ADDED ? Version.State.ADDED : Version.State.COPIED,
                history);
        history.add(times.startedBy(history, incoming), copy);
        startFrom(version);
        sources[times.to] = incoming;
        take(times.flag, times.closing);
        replace(version);
        return copy;
    }

    private void replace(Version version) {
        byte[] row = Cells.compose(sources);
        growth += row.length - version.row.length;
        version.row = row;
        if (version.state == Version.State.LOADED) {
            version.state = Version.State.CHANGED;
            touched.add(version);
        }
    }

    /** A row as it was, or NULLs if there was none, but with the number of the version that it has become. */
    byte[] renumbered(byte @Nullable [] old, Version now) {
        Arrays.fill(sources, old == null ? nulls : number.of(old));
        take(sequence, cached.of(now.row));
        return Cells.compose(sources);
    }

    /** The versions that have been added or changed, in the order that they first were. */
    List<Version> touched() {
        return touched;
    }

    /** By how many bytes the rows have grown since this was last asked. */
    long takeGrowth() {
        long bytes = growth;
        growth = 0;
        return bytes;
    }
}
