package io.keyhit.plan;

import io.keyhit.data.Batch;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Workers;
import io.keyhit.index.Index;
import io.keyhit.index.KeyTexts;
import io.keyhit.job.Location;
import io.keyhit.job.Strategy;
import io.keyhit.lookup.MissSample;
import io.keyhit.lookup.NearMisses;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.Sink;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Compared;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.strategy.Server;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Readers;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Spellings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks in a reference for keys near those that missed, with work that does not grow with the reference. A small one is
 * seen whole. Of a large one it sees the first rows, and asks its cache or its database for likely spellings.
 */
final class SecondLook implements Sink {
    private static final int MOST_KEYS = 32_768;
    private static final int MOST_BYTES = 8 << 20;
    private static final int MOST_DATABASE_ROWS = 4096;
    private static final int GUESSED_IN_CACHE = 48;
    private static final int GUESSED_IN_DATABASE = 8;
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private final Reference reference;
    private final Access access;
    private final Strategy strategy;
    private final List<Index> indexes;
    private final NearMisses near;

    /** The missed keys that would have been shown if the reference had them. */
    private List<NearMisses.Missed> checked = List.of();

    SecondLook(Reference reference, Site site, Strategy strategy, List<MissSample.Miss> misses) {
        Server server = site.server();
        this.reference = reference;
        this.access = site.access();
        this.strategy = strategy;
        this.indexes = server == null ? List.of() : server.wholeIndexes();
        this.near = new NearMisses(misses);
    }

    /** The keys that the reference lacks but has something near to, in the order of their rows. */
    List<NearMisses.Pair> find() {
        if (seeWholeCache() || ((indexes.isEmpty() || !missedOnlyDigits()) && seeFirstRows())) {
            checked = near.missed();
        } else if (!indexes.isEmpty()) {
            askCache();
        } else {
            askDatabase();
        }
        List<NearMisses.Pair> pairs = new ArrayList<>();
        for (NearMisses.Missed key : missesOnlyByKey() ? near.missed() : checked) {
            NearMisses.Pair pair = key.nearest();
            if (pair != null && !pair.differences().isEmpty()) {
                pairs.add(pair);
            }
        }
        return pairs;
    }

    /** Whether a miss proves that the key is not there. */
    private boolean missesOnlyByKey() {
        int equalities = access.terms().terms().keys().size();
        return reference.terms().size() == equalities && reference.dynamic() == null;
    }

    /** The other spellings of such keys are few enough to guess. */
    private boolean missedOnlyDigits() {
        for (NearMisses.Missed key : near.missed()) {
            for (Vector part : key.values()) {
                if (part instanceof TextVector text
                        && !DIGITS.matcher(text.string(0)).matches()) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean seeWholeCache() {
        long keys = 0;
        for (Index index : indexes) {
            keys += index.keys();
        }
        if (indexes.isEmpty() || keys > MOST_KEYS) {
            return false;
        }
        List<Type> types = new ArrayList<>();
        for (Compared term : access.compared()) {
            if (term.isEquality()) {
                types.add(term.type());
            }
        }
        for (Index index : indexes) {
            near.show(KeyTexts.of(index, types));
        }
        return true;
    }

    /** Says whether those were all its rows. A table that is not what a persistent cache holds is left alone. */
    private boolean seeFirstRows() {
        if (!canReadAgain() || reference.isPersistent()) {
            return false;
        }
        if (reference.table() instanceof FileTable file && file.isRepeatable()) {
            try (Chunks again = file.scanAside()) {
                return see(again, (int) Math.min(MOST_KEYS, MOST_BYTES / file.rowBytes() + 1));
            }
        }
        // A query may do all its work before it gives its first row.
        return reference.table() instanceof JdbcTable table
                && reference.spec().reference().location() instanceof Location.Relation relation
                && relation.query() == null
                && indexes.isEmpty()
                && see(table.sample(Sql.of(""), MOST_DATABASE_ROWS, state()), MOST_DATABASE_ROWS);
    }

    /** Not if its rows call other lookups, which would count that. */
    private boolean canReadAgain() {
        return reference.needs().isEmpty();
    }

    /** Says whether there were fewer than {@code most} rows. */
    private boolean see(Chunks chunks, int most) {
        Head head = new Head(chunks, most);
        Workers.ALONE.scan(head, reference.feed().pipeline().apply(List.of(this)));
        return head.hasRoom();
    }

    @Override
    public void add(Batch batch, Lane lane) {
        Probes keyed = access.terms().keyed(batch);
        near.show(KeyTexts.of(keyed.keys(), keyed.matchable(false)));
    }

    private void askCache() {
        Probes guesses = guess(GUESSED_IN_CACHE);
        for (Index index : indexes) {
            near.show(KeyTexts.of(guesses.keys(), index.present(guesses.keys(), guesses.rows())));
        }
    }

    /** Only where the run has asked by key all along, since without an index a query reads the whole table. */
    private void askDatabase() {
        JdbcTable table = reference.database();
        boolean asks = strategy == Strategy.SPARSE || strategy == Strategy.RELOAD || strategy == Strategy.BLOCKED;
        KeyQuery query = table == null || !asks || !canReadAgain()
                ? null
                : reference.keyQuery(access).byKeys();
        if (query != null
                && query.equalities().size() == access.terms().terms().keys().size()) {
            boolean whole = true;
            for (Sql condition : query.conditions(guess(GUESSED_IN_DATABASE))) {
                whole &= see(query.table().sample(condition, MOST_DATABASE_ROWS, state()), MOST_DATABASE_ROWS);
            }
            checked = whole ? checked : List.of();
        }
    }

    /** That of a session which the run has open. */
    private Readers.State state() {
        return strategy == Strategy.SPARSE
                ? Readers.State.STEADY
                : strategy == Strategy.RELOAD ? Readers.State.LATEST : Readers.State.ANY;
    }

    /** The spellings of up to {@code most} keys, their own included. Those with something near come first. */
    private Probes guess(int most) {
        List<NearMisses.Missed> keys = new ArrayList<>(near.missed());
        if (!missesOnlyByKey()) {
            keys.sort((one, other) -> Boolean.compare(one.nearest() == null, other.nearest() == null));
        }
        checked = keys.subList(0, Math.min(most, keys.size()));
        List<Vector[]> rows = new ArrayList<>();
        for (NearMisses.Missed key : checked) {
            addSpellings(key.values(), rows);
        }
        Vector[] columns = Vectors.stack(rows);
        return new Probes(
                columns, new Vector[0], Selection.all(rows.size()), Batch.scratch(columns, rows.size()), null);
    }

    private static void addSpellings(Vector[] key, List<Vector[]> rows) {
        List<String> texts = new ArrayList<>();
        for (Vector part : key) {
            if (part instanceof TextVector text) {
                texts.add(text.string(0));
            }
        }
        for (List<String> spelling : Spellings.of(texts)) {
            Vector[] row = key.clone();
            for (int i = 0, text = 0; i < row.length; i++) {
                row[i] = row[i] instanceof TextVector ? TextVector.of(spelling.get(text++)) : row[i];
            }
            rows.add(row);
        }
    }

    /** The first rows of a table, the same ones however it is cut into chunks. For one thread. */
    private static final class Head implements Chunks {
        private final Chunks chunks;
        private int rowsLeft;

        Head(Chunks chunks, int rows) {
            this.chunks = chunks;
            this.rowsLeft = rows;
        }

        boolean hasRoom() {
            return rowsLeft > 0;
        }

        @Override
        public @Nullable Chunk next(Lane lane) {
            Chunk chunk = hasRoom() ? chunks.next(lane) : null;
            return chunk == null ? null : () -> cut(chunk.decode());
        }

        private Batch cut(Batch batch) {
            Selection rows = batch.rows().slice(0, rowsLeft);
            rowsLeft -= rows.count();
            return batch.narrow(rows);
        }
    }
}
