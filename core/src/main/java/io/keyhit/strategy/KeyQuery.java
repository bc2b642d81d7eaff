package io.keyhit.strategy;

import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.lookup.Probes;
import io.keyhit.table.jdbc.Comparand;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a database for the rows that some probes may match, by those terms that it can compare.
 *
 * @param nullsEqual whether a NULL key matches
 */
public record KeyQuery(JdbcTable table, List<Equal> equalities, List<Bounded> bounds, boolean nullsEqual) {
    /** Each range is a branch of its own in the database's plan. */
    private static final int MOST_RANGES = 64;

    /** A column that equals the probe's key of that index. */
    public record Equal(Comparand column, int key) {}

    /** A column that is at most the probe's bound of that index, or at least; or NULL, if the range is {@code open}. */
    public record Bounded(Comparand column, int bound, boolean atMost, boolean open) {}

    /** The condition of one query, and the probes that it answers. */
    record Question(Sql condition, Selection rows) {}

    public boolean isEmpty() {
        return equalities.isEmpty() && bounds.isEmpty();
    }

    /** The query whose answers are worth remembering: all of a key's rows, where there is a key. */
    public KeyQuery byKeys() {
        return equalities.isEmpty() ? this : new KeyQuery(table, equalities, List.of(), nullsEqual);
    }

    /** The names of the columns that must equal a key as they stand, which an index on them would serve. */
    public List<String> indexableKeys() {
        return equalities.stream()
                .map(Equal::column)
                .filter(Comparand::isPlain)
                .map(column -> column.column().name())
                .distinct()
                .toList();
    }

    /** The condition for one probe, to be shown and not run. */
    public Sql outline() {
        List<Sql> conditions = new ArrayList<>();
        if (!equalities.isEmpty()) {
            conditions.add(Comparand.anyOf(
                    equalities.stream().map(Equal::column).toList(),
                    Collections.nCopies(equalities.size(), List.of(""))));
        }
        bounds.forEach(term -> conditions.add(term.column().bounded(term.atMost(), "", term.open())));
        return Sql.join(" AND ", conditions);
    }

    /** The values that the answer to a probe depends on. */
    Vector[] values(Probes probes) {
        return Stream.concat(
                        equalities.stream().map(term -> probes.keys()[term.key()]),
                        bounds.stream().map(term -> probes.bounds()[term.bound()]))
                .toArray(Vector[]::new);
    }

    /** The conditions of the queries that answer all of the probes. */
    public List<Sql> conditions(Probes probes) {
        return questions(probes, probes.rows()).stream()
                .map(Question::condition)
                .toList();
    }

    /** As few queries as answer the selected probes. One whose key no column could hold is in none. */
    List<Question> questions(Probes probes, Selection rows) {
        int most = !bounds.isEmpty()
                ? (equalities.isEmpty() ? MOST_RANGES : 1)
                : equalities.isEmpty() ? 1 : equalities.get(0).column().mostKeys(equalities.size());
        List<Question> questions = new ArrayList<>();
        // NULL keys go in queries of their own, so that the rest can use an index.
        Map<BitSet, Asked> byNulls = new LinkedHashMap<>();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.row(i);
            BitSet nulls = new BitSet(0);
            List<Object> key = key(probes, row, nulls);
            if (key != null) {
                Asked asked = byNulls.computeIfAbsent(nulls, _ -> new Asked(nulls, Math.min(most, rows.count())));
                asked.add(row, key);
                if (asked.count == most) {
                    questions.add(byNulls.remove(nulls).question(probes));
                }
            }
        }
        byNulls.values().forEach(asked -> questions.add(asked.question(probes)));
        return questions;
    }

    /** The values to bind for the parts of a key that are not NULL, noting the others. Null if one cannot match. */
    private @Nullable List<Object> key(Probes probes, int row, BitSet nulls) {
        List<Object> key = new ArrayList<>(equalities.size());
        for (int i = 0; i < equalities.size(); i++) {
            Vector values = probes.keys()[equalities.get(i).key()];
            if (values.isNull(row)) {
                nulls.set(i);
                continue;
            }
            Object value = equalities.get(i).column().value(values, row);
            if (value == null) {
                return null;
            }
            key.add(value);
        }
        return key;
    }

    /** Keys that are NULL in the same parts. */
    private final class Asked {
        private final List<Sql> conditions = new ArrayList<>();
        private final List<Comparand> columns = new ArrayList<>();
        private final List<List<Object>> keys = new ArrayList<>();
        private final int[] rows;
        private int count;

        Asked(BitSet nulls, int most) {
            this.rows = new int[most];
            for (int i = 0; i < equalities.size(); i++) {
                if (nulls.get(i)) {
                    conditions.add(equalities.get(i).column().isNull());
                } else {
                    columns.add(equalities.get(i).column());
                    keys.add(new ArrayList<>());
                }
            }
        }

        void add(int row, List<Object> key) {
            rows[count++] = row;
            for (int i = 0; i < key.size(); i++) {
                keys.get(i).add(key.get(i));
            }
        }

        Question question(Probes probes) {
            if (!columns.isEmpty()) {
                conditions.add(Comparand.anyOf(columns, keys));
            }
            List<Sql> ranges = new ArrayList<>();
            for (int i = 0; i < count && !bounds.isEmpty(); i++) {
                ranges.add(range(probes, rows[i]));
            }
            if (!ranges.isEmpty()) {
                conditions.add(
                        ranges.size() == 1
                                ? ranges.get(0)
                                : Sql.join(" OR ", ranges).between("(", ")"));
            }
            return new Question(
                    Sql.join(" AND ", conditions),
                    new Selection(rows, count, probes.rows().batchSize()));
        }
    }

    private Sql range(Probes probes, int row) {
        List<Sql> conditions = new ArrayList<>();
        for (Bounded term : bounds) {
            Object value = term.column().value(probes.bounds()[term.bound()], row);
            if (value != null) {
                conditions.add(term.column().bounded(term.atMost(), value, term.open()));
            }
        }
        return conditions.isEmpty()
                ? Sql.of("(1 = 1)")
                : Sql.join(" AND ", conditions).between("(", ")");
    }
}
