package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.WatchedLookup;
import io.keyhit.plan.Way;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the facts of one way in which a lookup compares its reference. It is a sink for one scan of that. */
final class WaySurvey implements Sink {
    private final WatchedLookup lookup;
    private final Way way;
    private final int capacity;
    private final Grouping keys;

    /** By the keys and the bounds together, where there are bounds. */
    private final @Nullable Grouping wholes;

    private final @Nullable RangeSurvey ranges;
    private final @Nullable ReferenceTerms blockingKey;
    private final Grouping blocks;
    private final AtomicLong rows = new AtomicLong();
    private @Nullable KeyOverlap overlap;

    WaySurvey(WatchedLookup lookup, Way way, int capacity) {
        this.lookup = lookup;
        this.way = way;
        this.capacity = capacity;
        this.keys = new Grouping(capacity);
        this.wholes = way.boundNames().isEmpty() ? null : new Grouping(capacity);
        this.blockingKey = way.blockingKey();
        this.blocks = new Grouping(capacity);
        this.ranges = way.ranges().isEmpty() ? null : new RangeSurvey(way.ranges(), capacity);
    }

    @Override
    public void add(Batch batch, Lane lane) {
        Probes keyed = way.keyed(batch);
        rows.addAndGet(batch.sound(batch.rows()).count());
        keys.add(keyed.keys(), keyed.rows(), batch, lane);
        if (wholes != null) {
            Vector[] all = Stream.of(keyed.keys(), keyed.bounds())
                    .flatMap(Arrays::stream)
                    .toArray(Vector[]::new);
            wholes.add(all, keyed.rows(), batch, lane);
        }
        if (ranges != null) {
            ranges.add(keyed);
        }
        if (blockingKey != null) {
            Probes blocked = blockingKey.keyed(batch.select(keyed.rows()));
            blocks.add(blocked.keys(), blocked.rows(), batch, lane);
        }
    }

    /** Starts to watch the incoming keys. The reference has been scanned. */
    void watchProbes() {
        if (!way.keyNames().isEmpty()) {
            overlap = new KeyOverlap(way, keys.sample(), capacity);
            way.watch(overlap::probe);
        }
    }

    void stopWatching() {
        way.watch(null);
    }

    /** Reads the reference again, if it is too large for its sample to say which incoming keys it has. */
    Profile.LookupFacts facts(boolean probed) {
        KeyOverlap shared = probed ? overlap : null;
        Sink again = shared == null ? null : shared.endProbes();
        if (again != null) {
            lookup.scanAgain(List.of(again));
        }
        return new Profile.LookupFacts(
                lookup.name(),
                lookup.table().table().name(),
                way.keyNames(),
                way.boundNames(),
                rows.get(),
                rows.get() - keys.sample().rows(),
                Profile.BadRows.of(lookup.badRows()),
                (wholes == null ? keys : wholes).facts(2),
                ranges == null ? null : ranges.facts(),
                shared == null ? null : shared.facts(),
                blockingKey == null ? null : blocks.facts(1));
    }
}
