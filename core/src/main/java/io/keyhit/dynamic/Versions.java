package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.index.MutableRecords;
import io.keyhit.index.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a dynamic cache as they are now. A key has one version, or several if the cache keeps history. A version is
 * an address rather than an object, since the collector would spend most of a run on millions of those that keep changing.
 */
@SuppressWarnings("EnumOrdinal") // A state is held in two bits, and never leaves the process.
final class Versions {
    /** What write-back has to do with a version. */
    enum State {
        LOADED,
        CHANGED,
        /** Of a new key, or a copy of such a one: only the columns that the lookup fills have values. */
        ADDED,
        /** A copy of a row of the reference. */
        COPIED
    }

    private static final State[] STATES = State.values();
    private static final int STATE_BITS = 2;

    /** What a version takes in its key's history. */
    private static final int HISTORY_BYTES = 96;

    private final Pages pages;
    private final MutableRecords records;
    private final @Nullable Map<Integer, List<Long>> histories;
    private long[] touched = new long[64];
    private int touchedCount;

    Versions(Pages pages, boolean keepsHistory) {
        this.pages = pages;
        this.records = new MutableRecords(pages);
        this.histories = keepsHistory ? new HashMap<>() : null;
    }

    /** Adds a version of the key of that number, at the end of its history. */
    long add(Cells row, int key, State state) {
        long version = records.add(row.bytes(), row.start(), row.size(), key << STATE_BITS | state.ordinal());
        if (histories != null) {
            pages.charge(HISTORY_BYTES);
            histories.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(version);
        }
        if (state != State.LOADED) {
            noteTouched(version);
        }
        return version;
    }

    void replace(long version, Cells row) {
        records.replace(version, row.bytes(), row.start(), row.size());
        if (state(version) == State.LOADED) {
            records.setLabel(version, key(version) << STATE_BITS | State.CHANGED.ordinal());
            noteTouched(version);
        }
    }

    private void noteTouched(long version) {
        if (touchedCount == touched.length) {
            pages.charge((long) touchedCount * Long.BYTES);
            touched = Arrays.copyOf(touched, 2 * touchedCount);
        }
        touched[touchedCount++] = version;
    }

    /** Makes {@code view} one of a version, until that is replaced. */
    Cells read(long version, Cells view) {
        long located = records.locate(version);
        return view.of(records.page(located), records.start(located));
    }

    State state(long version) {
        return STATES[records.label(version) & ((1 << STATE_BITS) - 1)];
    }

    int key(long version) {
        return records.label(version) >>> STATE_BITS;
    }

    /** All versions of the same key, which the caller keeps ascending by their start. */
    List<Long> history(long version) {
        return requireNonNull(requireNonNull(histories).get(key(version)));
    }

    /** Those that have been added or changed, in the order that they first were. */
    LongStream touched() {
        return Arrays.stream(touched, 0, touchedCount);
    }

    /** Brings some versions into the processor's cache. */
    void touch(long[] versions, int count) {
        records.touch(versions, count);
    }
}
