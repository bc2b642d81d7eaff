package io.keyhit.profile;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Selection;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.Way;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Compares the equality keys of a lookup's two sides. Each side's sample is held against all keys of the other, so the
 * shares are exact when either side is small, however large the other is.
 */
final class KeyOverlap {
    private final Way way;
    private final KeySample reference;
    private final KeySample incoming;
    private final AtomicLong probes = new AtomicLong();
    private final AtomicLong probesFound = new AtomicLong();
    private @Nullable NearMisses nearMisses;

    /** The reference has been sampled. */
    KeyOverlap(Way way, KeySample reference, int capacity) {
        this.way = way;
        this.reference = reference;
        this.incoming = new KeySample(capacity);
    }

    void probe(Probes asked) {
        Selection rows = asked.batch().sound(asked.matchable(way.nullsEqual()));
        long[] hashes = Hashes.ofKeys(asked.keys(), rows);
        incoming.add(hashes, i -> Hashes.labels(asked.keys(), rows.row(i)));
        probes.addAndGet(asked.batch().sound(asked.rows()).count());
        probesFound.addAndGet(Arrays.stream(hashes).filter(reference::mark).count());
    }

    /** Ends the probes. Returns what has to see the reference's rows again, or null if its sample was all of them. */
    @Nullable
    Sink endProbes() {
        incoming.close();
        reference.keys().forEach(key -> incoming.mark(key.hash));
        NearMisses near = new NearMisses(incoming);
        reference.keys().forEach(key -> near.offer(key.labels));
        nearMisses = near;
        return reference.isComplete()
                ? null
                : (batch, lane) -> {
                    Probes keyed = way.keyed(batch);
                    Arrays.stream(Hashes.ofKeys(keyed.keys(), keyed.rows())).forEach(incoming::mark);
                    near.offer(keyed.keys(), keyed.rows());
                };
    }

    Profile.SharedKeys facts() {
        boolean byReference = reference.isComplete()
                || (!incoming.isComplete()
                        && reference.distinct().value() < incoming.distinct().value());
        Count common = (byReference ? reference : incoming).distinct(key -> key.found);
        Count found = reference.isComplete() ? Count.exactly(probesFound.get()) : incoming.rows(key -> key.found);
        return new Profile.SharedKeys(
                probes.get(),
                probes.get() - incoming.rows(),
                found.atMost(incoming.rows()),
                atLeast(incoming.distinct(), common),
                atLeast(reference.distinct(), common),
                common.exact()
                        ? common
                        : common.atMost(Math.min(
                                incoming.distinct().value(),
                                reference.distinct().value())),
                Frequencies.commonest(incoming.keys().stream()
                        .filter(key -> !key.found)
                        .map(key -> new Profile.Frequent(Hashes.joined(key.labels), Count.exactly(key.rows)))),
                requireNonNull(nearMisses).facts(incoming, way.keyNames()));
    }

    private static Count atLeast(Count count, Count part) {
        return part.exact() ? new Count(Math.max(count.value(), part.value()), count.exact()) : count;
    }
}
