package io.keyhit.profile;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Turns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups a reference's rows by some values: a sample says how many groups repeat, and a count which are the largest. */
final class Grouping {
    private final KeySample sample;
    private final Frequencies frequencies;
    private final Turns turns = new Turns();

    Grouping(int capacity) {
        this.sample = new KeySample(capacity);
        this.frequencies = new Frequencies(capacity / 4);
    }

    /** Called for every batch of one scan. */
    void add(Vector[] columns, Selection rows, Batch batch, Lane lane) {
        long[] hashes = Hashes.ofKeys(columns, rows);
        sample.add(hashes, i -> Hashes.labels(columns, rows.row(i)));
        turns.await(lane);
        frequencies.add(hashes, i -> Hashes.joined(Hashes.labels(columns, rows.row(i))));
        turns.passAfter(batch, lane);
    }

    KeySample sample() {
        sample.close();
        return sample;
    }

    /** Its largest groups have {@code least} rows or more. */
    Profile.Groups facts(int least) {
        sample.close();
        Map<String, Profile.Frequent> largest = new HashMap<>();
        frequencies.commonest(least).forEach(group -> largest.put(group.value(), group));
        for (KeySample.Sampled key : sample.keys()) {
            if (key.rows >= least) {
                String label = Hashes.joined(key.labels);
                largest.merge(
                        label,
                        new Profile.Frequent(label, Count.exactly(key.rows)),
                        (one, other) -> one.count().value() > other.count().value() ? one : other);
            }
        }
        Count repeated = sample.distinct(key -> key.rows > 1);
        Count repeatedRows = sample.rows(key -> key.rows > 1);
        // A sample mostly misses a few large groups, which are known to be there.
        List<Profile.Frequent> known = largest.values().stream()
                .filter(group -> group.count().value() > 1)
                .toList();
        long knownRows =
                known.stream().mapToLong(group -> group.count().value()).sum();
        return new Profile.Groups(
                sample.rows(),
                sample.distinct(),
                new Count(Math.max(repeated.value(), known.size()), repeated.exact()),
                new Count(Math.max(repeatedRows.value(), knownRows), repeatedRows.exact()),
                Frequencies.commonest(largest.values().stream()));
    }
}
