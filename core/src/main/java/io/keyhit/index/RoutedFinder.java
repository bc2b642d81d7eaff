package io.keyhit.index;

import io.keyhit.data.Selection;
import org.jspecify.annotations.Nullable;

/**
 * Looks for each row of one batch in an index of its own. The indexes share a store.
 *
 * @param indexes by row; null for a row that has no candidates
 */
public record RoutedFinder(@Nullable Index[] indexes, RowStore store) implements Finder {
    @Override
    public Candidates probe(Probe probe, Selection rows) {
        Routed routed = new Routed(rows);
        boolean[] asked = new boolean[rows.count()];
        for (int first = 0; first < asked.length; first++) {
            Index index = indexes[rows.row(first)];
            if (!asked[first] && index != null) {
                int[] shared = new int[asked.length - first];
                int count = 0;
                for (int i = first; i < asked.length; i++) {
                    if (indexes[rows.row(i)] == index) {
                        asked[i] = true;
                        shared[count++] = rows.row(i);
                    }
                }
                Candidates found = index.probe(probe, rows.subset(shared, count));
                if (count == asked.length) {
                    return found;
                }
                routed.add(found, first);
            }
        }
        return routed;
    }

    private static final class Routed implements Candidates {
        private final Selection rows;
        private final @Nullable Candidates[] parts;
        private final int[] probesInParts;

        Routed(Selection rows) {
            this.rows = rows;
            this.parts = new Candidates[rows.count()];
            this.probesInParts = new int[rows.count()];
        }

        /** None of the part's rows comes before the probe {@code first}. */
        void add(Candidates part, int first) {
            for (int own = 0, probe = first; own < part.rows().count(); probe++) {
                if (rows.row(probe) == part.rows().row(own)) {
                    parts[probe] = part;
                    probesInParts[probe] = own++;
                }
            }
        }

        @Override
        public Selection rows() {
            return rows;
        }

        @Override
        public boolean next(int probe, int limit, Pairs pairs) {
            Candidates part = parts[probe];
            return part != null && part.next(probesInParts[probe], limit, pairs);
        }
    }
}
