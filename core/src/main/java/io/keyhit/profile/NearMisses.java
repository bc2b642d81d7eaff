package io.keyhit.profile;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.value.KeyDifference;
import io.keyhit.value.LooseKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Looks among a reference's keys for those that some missing keys would match but for their spelling. */
final class NearMisses {
    private final Set<List<String>> wanted = new HashSet<>();

    /** The loose forms of each part of those, by which most keys are passed over quickly. */
    private final Set<String> wantedParts = new HashSet<>();

    /** For a loose form, the least of the reference's keys that has it. */
    private final Map<List<String>, List<String>> nearest = new ConcurrentHashMap<>();

    NearMisses(KeySample incoming) {
        incoming.keys().stream().filter(key -> !key.found).forEach(key -> wanted.add(loose(key.labels)));
        wanted.forEach(wantedParts::addAll);
    }

    private static List<String> loose(List<String> labels) {
        return labels.stream().map(LooseKey::of).toList();
    }

    /** Takes some of the reference's keys. Only text can be spelled in two ways. */
    void offer(Vector[] keys, Selection rows) {
        for (Vector part : keys) {
            if (part instanceof TextVector text) {
                TextVector loose = LooseKey.of(text, rows);
                Selection near = rows.where(row -> text.isNull(row) || wantedParts.contains(loose.string(row)));
                for (int i = 0; i < near.count(); i++) {
                    offer(Hashes.labels(keys, near.row(i)));
                }
                return;
            }
        }
    }

    void offer(List<String> key) {
        List<String> loose = loose(key);
        if (wanted.contains(loose) && key.stream().noneMatch(Hashes::isCut)) {
            nearest.merge(
                    loose, key, (one, other) -> Hashes.joined(one).compareTo(Hashes.joined(other)) <= 0 ? one : other);
        }
    }

    /** The near misses among the incoming keys that were not found, by their kind, the most rows first. */
    List<Profile.NearMiss> facts(KeySample incoming, List<String> names) {
        Map<Map<KeyDifference, String>, Set<KeySample.Sampled>> kinds = new HashMap<>();
        for (KeySample.Sampled key : incoming.keys()) {
            List<String> near = key.found ? null : nearest.get(loose(key.labels));
            Map<KeyDifference, String> kind = new EnumMap<>(KeyDifference.class);
            for (int part = 0; near != null && part < near.size(); part++) {
                String name = names.get(part);
                LooseKey.differences(key.labels.get(part), near.get(part))
                        .forEach(difference -> kind.putIfAbsent(difference, name));
            }
            if (!kind.isEmpty()) {
                kinds.computeIfAbsent(kind, _ -> new HashSet<>()).add(key);
            }
        }
        List<Profile.NearMiss> facts = new ArrayList<>();
        kinds.forEach((kind, keys) -> {
            KeySample.Sampled example = Collections.min(
                    keys,
                    Comparator.comparingLong((KeySample.Sampled key) -> -key.rows)
                            .thenComparing(key -> Hashes.joined(key.labels)));
            facts.add(new Profile.NearMiss(
                    kind.keySet().stream().map(KeyDifference::words).collect(Collectors.joining(" and ")),
                    incoming.distinct(keys::contains),
                    incoming.rows(keys::contains),
                    Hashes.joined(example.labels),
                    Hashes.joined(requireNonNull(nearest.get(loose(example.labels)))),
                    kind.entrySet().stream()
                            .map(entry -> entry.getKey().setting(entry.getValue()))
                            .collect(Collectors.joining(" and "))));
        });
        facts.sort(
                Comparator.comparingLong((Profile.NearMiss miss) -> -miss.rows().value())
                        .thenComparing(Profile.NearMiss::incoming));
        return facts;
    }
}
