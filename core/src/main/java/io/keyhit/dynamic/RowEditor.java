package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes and changes the versions of one dynamic cache. One thread uses it at a time. */
final class RowEditor {
    private static final int NUMBERS_AT_ONCE = 512;

    private final RowCodec codec;
    private final Versions versions;
    private final @Nullable Timeline timeline;
    private final Overwrites overwrites;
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
    private final Cells composed;
    private BigInteger lastEncoded;
    private Cells.@Nullable Block numbers;
    private int numbersUsed;

    RowEditor(
            Roles roles,
            RowCodec codec,
            Versions versions,
            @Nullable Timeline timeline,
            Overwrites overwrites,
            BigInteger highestNumber) {
        this.overwrites = overwrites;
        this.versions = versions;
        this.composed = codec.newView();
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
        // Numbers below 1 are left to special rows, such as -1 for an unknown member.
        this.lastEncoded = highestNumber.max(BigInteger.ZERO);
    }

    long insert(int key, Cells incoming) {
        Arrays.fill(sources, incoming);
        return versions.add(composeNew(), key, Versions.State.ADDED);
    }

    /** The row of the sources, as a current version with the next number. */
    private Cells composeNew() {
        if (timeline != null) {
            sources[timeline.to] = timeline.opening;
            take(timeline.flag, timeline.opening);
        }
        if (sequence >= 0) {
            sources[sequence] = nextNumber();
        }
        return composed.compose(sources);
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
                    new Roles.Values(Map.of(sequencePosition, (_, rows) -> next), Map.of()), batch, batch.rows());
            numbersUsed = 0;
        }
        return number.of(numbers, numbersUsed++);
    }

    boolean differsInTracked(Cells version, Cells incoming) {
        return differs(tracked, version, incoming);
    }

    boolean differsInOverwritten(Cells version, Cells incoming) {
        return differs(overwritten, version, incoming);
    }

    private boolean differs(int[] places, Cells version, Cells incoming) {
        for (int place : places) {
            if (isGiven(place, incoming) && !version.isSame(place, incoming)) {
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

    private void startFrom(long version) {
        Arrays.fill(sources, versions.read(version, cached));
    }

    /** Changes a version in place. */
    void update(long version, Cells incoming) {
        startFrom(version);
        take(tracked, incoming);
        take(untracked, incoming);
        replace(version);
    }

    /** Changes the overwritten columns in a key's current version, and has its other versions follow. */
    void overwrite(long current, Cells incoming) {
        startFrom(current);
        if (differsInOverwritten(cached, incoming)) {
            take(overwritten, incoming);
            replace(current);
        }
        for (int place : overwritten) {
            if (isGiven(place, incoming)) {
                overwrites.add(current, place);
            }
        }
    }

    /** Closes the current version at the incoming row's time, and returns its changed copy. If it starts then, it is changed in place. */
    long succeed(long version, Cells incoming) {
        Timeline times = requireNonNull(timeline);
        startFrom(version);
        if (cached.isSame(times.from, incoming)) {
            update(version, incoming);
            return version;
        }
        take(tracked, incoming);
        take(untracked, incoming);
        take(notCopied, nulls);
        sources[times.from] = incoming;
        boolean added = versions.state(version) == Versions.State.ADDED;
        long copy =
                versions.add(composeNew(), versions.key(version), added ? Versions.State.ADDED : Versions.State.COPIED);
        times.place(copy, version);
        startFrom(version);
        sources[times.to] = incoming;
        take(times.flag, times.closing);
        replace(version);
        return copy;
    }

    private void replace(long version) {
        versions.replace(version, composed.compose(sources));
    }

    /** A row as it was, or NULLs if there was none, but with the number of the version that it has become. */
    Cells renumbered(@Nullable Cells old, long now) {
        Arrays.fill(sources, old == null ? nulls : old);
        take(sequence, versions.read(now, cached));
        return composed.compose(sources);
    }
}
