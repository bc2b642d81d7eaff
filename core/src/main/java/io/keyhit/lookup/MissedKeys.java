package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts the keys that miss, in bounded memory (Misra and Gries). When there are too many to hold, every count goes
 * down by one, so a key that is common stays, and no count is too high.
 */
public final class MissedKeys {
    private static final int MOST_HELD = 20_000;
    private static final int LONGEST_VALUE = 120;

    /** A key as it was written, with null for NULL, and how often it missed. */
    public record Count(List<@Nullable String> values, long misses) {}

    /**
     * The keys that missed most, the commonest first.
     *
     * @param exact false if the keys were too many, so that each missed at least as often as is said
     */
    public record Commonest(List<String> columns, List<Count> counts, boolean exact) {}

    private final Set<String> wanted;
    private final Map<List<@Nullable String>, long[]> counts = new HashMap<>();
    private List<String> columns = List.of();
    private boolean exact = true;

    /** A key is the incoming values with these {@link Names#key}s or, if there are none, all that are matched. */
    MissedKeys(Set<String> wanted) {
        this.wanted = wanted;
    }

    void add(Batch incoming, Map<Integer, String> keyNames, Selection missed) {
        List<String> names = new ArrayList<>();
        List<TextVector> texts = new ArrayList<>();
        keyNames.forEach((input, name) -> {
            if (wanted.isEmpty() || wanted.contains(Names.key(name))) {
                names.add(name);
                texts.add(incoming.column(input).text(missed));
            }
        });
        List<List<@Nullable String>> keys = new ArrayList<>(missed.count());
        for (int i = 0; i < missed.count(); i++) {
            List<@Nullable String> key = new ArrayList<>(texts.size());
            for (TextVector text : texts) {
                key.add(text.isNull(missed.row(i)) ? null : shortened(text.string(missed.row(i))));
            }
            keys.add(key);
        }
        count(names, keys);
    }

    /** The hash keeps apart long values that start alike. */
    private static String shortened(String value) {
        return value.length() <= LONGEST_VALUE ? value : value.substring(0, LONGEST_VALUE) + value.hashCode();
    }

    private synchronized void count(List<String> names, List<List<@Nullable String>> keys) {
        columns = names;
        for (List<@Nullable String> key : keys) {
            counts.computeIfAbsent(key, _ -> new long[1])[0]++;
            if (counts.size() > MOST_HELD) {
                exact = false;
                counts.values().removeIf(count -> --count[0] == 0);
            }
        }
    }

    synchronized void reset() {
        counts.clear();
        exact = true;
    }

    public synchronized Commonest commonest(int most) {
        List<Count> commonest = counts.entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue()[0]))
                .sorted(Comparator.comparingLong(Count::misses)
                        .reversed()
                        .thenComparing(count -> count.values().toString()))
                .limit(most)
                .toList();
        return new Commonest(columns, commonest, exact);
    }
}
