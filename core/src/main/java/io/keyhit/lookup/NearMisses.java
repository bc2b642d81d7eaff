package io.keyhit.lookup;

import io.keyhit.data.Selection;
import io.keyhit.data.Slice;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.index.KeyTexts;
import io.keyhit.value.KeyDifference;
import io.keyhit.value.LooseKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds some missed keys against the reference keys that it is shown, in any order, and keeps the nearest to each. */
public final class NearMisses {
    private static final int FILTER_BITS = 18;

    /** A key that missed, and the nearest that the reference has. */
    public record Pair(List<String> missed, List<String> present, Set<KeyDifference> differences) {
        boolean isNearerThan(Pair other) {
            return differences.size() != other.differences.size()
                    ? differences.size() < other.differences.size()
                    : present.toString().compareTo(other.present.toString()) < 0;
        }
    }

    /** A distinct key of the sample. */
    public static final class Missed {
        private final Vector[] values;
        private final List<String> texts;
        private @Nullable Pair nearest;

        private Missed(Vector[] values, List<String> texts) {
            this.values = values;
            this.texts = texts;
        }

        /** As vectors of one row. */
        public Vector[] values() {
            return values;
        }

        /** Null if the reference has shown nothing near it. Without differences if it has shown the key itself. */
        public @Nullable Pair nearest() {
            return nearest;
        }
    }

    private final Map<List<String>, Missed> missed = new LinkedHashMap<>();
    private final Map<List<String>, List<Missed>> byLooseForm = new HashMap<>();

    /** The hashes of the loose forms, which spare most reference keys from being made into objects. */
    private final BitSet filter = new BitSet(1 << FILTER_BITS);

    /** There is at least one miss. */
    public NearMisses(List<MissSample.Miss> misses) {
        List<Vector[]> rows = new ArrayList<>();
        for (MissSample.Miss miss : misses) {
            rows.add(miss.key());
        }
        KeyTexts keys = KeyTexts.of(Vectors.stack(rows), Selection.all(rows.size()));
        KeyTexts loose = loose(keys);
        for (int row = 0; row < rows.size(); row++) {
            Missed key = new Missed(rows.get(row), keys.key(row));
            if (missed.putIfAbsent(key.texts, key) == null) {
                byLooseForm
                        .computeIfAbsent(loose.key(row), _ -> new ArrayList<>(1))
                        .add(key);
                filter.set(hash(loose, row));
            }
        }
    }

    /** In the order of their first rows. */
    public List<Missed> missed() {
        return List.copyOf(missed.values());
    }

    /** Takes keys that the reference has. */
    public void show(KeyTexts keys) {
        KeyTexts loose = loose(keys);
        for (int i = 0; i < keys.rows().count(); i++) {
            int row = keys.rows().row(i);
            if (filter.get(hash(loose, row))) {
                for (Missed key : byLooseForm.getOrDefault(loose.key(row), List.of())) {
                    compare(key, keys.key(row));
                }
            }
        }
    }

    private static void compare(Missed key, List<String> present) {
        if (key.nearest != null && key.nearest.present().equals(present)) {
            return;
        }
        Pair pair = new Pair(key.texts, present, LooseKey.differences(key.texts, present));
        if (key.nearest == null || pair.isNearerThan(key.nearest)) {
            key.nearest = pair;
        }
    }

    private static KeyTexts loose(KeyTexts keys) {
        TextVector[] parts = new TextVector[keys.parts().length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = LooseKey.of(keys.parts()[i], keys.rows());
        }
        return new KeyTexts(parts, keys.rows());
    }

    private static int hash(KeyTexts keys, int row) {
        int hash = 0;
        for (TextVector part : keys.parts()) {
            long slice = part.slice(row);
            for (int at = Slice.start(slice), end = Slice.end(slice); at < end; at++) {
                hash = (hash + part.bytes()[at]) * 0x9E3779B1;
            }
        }
        return hash >>> (Integer.SIZE - FILTER_BITS);
    }
}
