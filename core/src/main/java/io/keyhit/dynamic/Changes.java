package io.keyhit.dynamic;

import io.keyhit.data.Batch;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a run has done to a dynamic cache, as rows with the reference's columns. Those that are not stored are NULL. */
public final class Changes {
    /** Some versions, in the order that they were first touched. */
    public final class Rows {
        private final long[] chosen;

        private Rows(Set<Versions.State> states) {
            this.chosen = versions.touched()
                    .filter(version -> states.contains(versions.state(version)))
                    .toArray();
        }

        public int count() {
            return chosen.length;
        }

        /** The rows at some indexes. */
        public Batch read(int[] indexes, int count) {
            CopiedRows rows = new CopiedRows(count, codec.width());
            Cells view = codec.newView();
            for (int i = 0; i < count; i++) {
                rows.set(i, versions.read(chosen[indexes[i]], view));
            }
            return codec.stored().asRead(codec.decode(rows.block()), count);
        }

        public Batch read(int from, int count) {
            return read(IntStream.range(from, from + count).toArray(), count);
        }
    }

    private final RowCodec codec;
    private final Versions versions;

    private final @Nullable Timeline timeline;

    Changes(RowCodec codec, @Nullable Timeline timeline, Versions versions) {
        this.timeline = timeline;
        this.codec = codec;
        this.versions = versions;
    }

    public boolean isEmpty() {
        return versions.touched().findAny().isEmpty();
    }

    /** Whether a changed row of the reference starts at the same time as another version of its key. */
    public boolean changeTwins() {
        return timeline != null
                && versions.touched()
                        .anyMatch(version ->
                                versions.state(version) == Versions.State.CHANGED && timeline.hasTwin(version));
    }

    /** The reference's own rows that have changed. */
    public Rows changed() {
        return new Rows(Set.of(Versions.State.CHANGED));
    }

    /** The new rows that have values only in the columns that the lookup fills. */
    public Rows added() {
        return new Rows(Set.of(Versions.State.ADDED));
    }

    /** The new versions that are copies of the reference's rows. */
    public Rows copied() {
        return new Rows(Set.of(Versions.State.COPIED));
    }

    public Rows addedAndCopied() {
        return new Rows(Set.of(Versions.State.ADDED, Versions.State.COPIED));
    }
}
