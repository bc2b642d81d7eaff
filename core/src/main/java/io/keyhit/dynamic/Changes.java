package io.keyhit.dynamic;

import io.keyhit.data.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a run has done to a dynamic cache, as rows with the reference's columns. Those that are not stored are NULL. */
public final class Changes {
    /** Some versions, in the order that they were first touched. */
    public final class Rows {
        private final List<Version> versions;

        private Rows(Set<Version.State> states) {
            this.versions = touched.stream()
                    .filter(version -> states.contains(version.state))
                    .toList();
        }

        public int count() {
            return versions.size();
        }

        /** The rows at some indexes. */
        public Batch read(int[] indexes, int count) {
            byte[][] rows = new byte[count][];
            Arrays.setAll(rows, i -> versions.get(indexes[i]).row);
            return codec.stored().asRead(codec.decode(rows), count);
        }

        public Batch read(int from, int count) {
            return read(IntStream.range(from, from + count).toArray(), count);
        }
    }

    private final RowCodec codec;
    private final List<Version> touched;

    private final @Nullable Timeline timeline;

    Changes(RowCodec codec, @Nullable Timeline timeline, List<Version> touched) {
        this.timeline = timeline;
        this.codec = codec;
        this.touched = touched;
    }

    public boolean isEmpty() {
        return touched.isEmpty();
    }

    /** Whether a changed row of the reference starts at the same time as another version of its key. */
    public boolean changeTwins() {
        return timeline != null
                && touched.stream()
                        .anyMatch(version -> version.state == Version.State.CHANGED && timeline.hasTwin(version));
    }

    /** The reference's own rows that have changed. */
    public Rows changed() {
        return new Rows(Set.of(Version.State.CHANGED));
    }

    /** The new rows that have values only in the columns that the lookup fills. */
    public Rows added() {
        return new Rows(Set.of(Version.State.ADDED));
    }

    /** The new versions that are copies of the reference's rows. */
    public Rows copied() {
        return new Rows(Set.of(Version.State.COPIED));
    }

    public Rows addedAndCopied() {
        return new Rows(Set.of(Version.State.ADDED, Version.State.COPIED));
    }
}
