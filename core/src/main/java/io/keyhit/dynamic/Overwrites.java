package io.keyhit.dynamic;

import io.keyhit.index.Pages;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Carries the values of {@code overwrite} columns from a key's current version to its others. A version gets them only
 * when it is read, since changing all versions for each row would take quadratic time. One thread uses it at a time.
 */
final class Overwrites {
    /** The memory that one entry of {@link #pending} takes. */
    private static final int ENTRY_BYTES = 144;

    /** The columns that rows of one key have overwritten, and a version that has their latest values. */
    private static final class Pending {
        final BitSet places = new BitSet();
        long source;
    }

    private final Versions versions;
    private final Pages pages;
    private final Cells sourceView;
    private final Cells view;
    private final Cells composed;
    private final Cells[] sources;
    /** By the key's number, in the order of the rows, so that write-back's order does not depend on threads. */
    private final Map<Integer, Pending> pending = new LinkedHashMap<>();

    Overwrites(RowCodec codec, Versions versions, Pages pages) {
        this.versions = versions;
        this.pages = pages;
        this.sourceView = codec.newView();
        this.view = codec.newView();
        this.composed = codec.newView();
        this.sources = new Cells[codec.width()];
    }

    /** Notes that a version, which must be up to date, has the value of a column for all versions of its key. */
    void add(long version, int place) {
        if (versions.history(version).size() > 1) {
            Pending ofKey = pending.computeIfAbsent(versions.key(version), _ -> {
                pages.charge(ENTRY_BYTES);
                return new Pending();
            });
            ofKey.places.set(place);
            ofKey.source = version;
        }
    }

    /** Brings one version up to date. */
    void applyTo(long version) {
        Pending ofKey = pending.isEmpty() ? null : pending.get(versions.key(version));
        if (ofKey != null && ofKey.source != version) {
            apply(ofKey, version);
        }
    }

    /** Brings all versions up to date. */
    void applyToAll() {
        for (Pending ofKey : pending.values()) {
            for (long version : versions.history(ofKey.source)) {
                apply(ofKey, version);
            }
        }
    }

    private void apply(Pending ofKey, long version) {
        versions.read(ofKey.source, sourceView);
        Arrays.fill(sources, versions.read(version, view));
        boolean differs = false;
        for (int place = ofKey.places.nextSetBit(0); place >= 0; place = ofKey.places.nextSetBit(place + 1)) {
            differs |= !view.isSame(place, sourceView);
            sources[place] = sourceView;
        }
        if (differs) {
            versions.replace(version, composed.compose(sources));
        }
    }
}
