package io.keyhit.dynamic;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.Pages;
import io.keyhit.job.DynamicSpec;
import io.keyhit.lookup.Inquiry;
import io.keyhit.lookup.PairTests;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the rows of one batch to a dynamic cache, in order. What does not depend on the cache is computed beforehand. */
final class BatchChange {
    static final byte UNCHANGED = 0;
    static final byte INSERTED = 1;
    static final byte UPDATED = 2;

    private final ChangeRules rules;
    private final DynamicSpec spec;
    private final DynamicCache cache;
    private final RowEditor editor;
    private final @Nullable Timeline timeline;
    private final Batch incoming;
    private final int[] states;
    private final DynamicCache.Sought sought;
    /** Has the errors of the values, which count only for a row that needs them. */
    private final Batch computed;

    private final Cells.Block block;
    private final Cells view;
    private final byte[] flags;
    private final byte[] @Nullable [] results;

    BatchChange(ChangeRules rules, DynamicCache cache, Inquiry inquiry) {
        this.rules = rules;
        this.spec = rules.spec();
        this.cache = cache;
        this.editor = cache.editor();
        this.timeline = cache.timeline();
        this.incoming = inquiry.incoming();
        this.states = inquiry.states();
        this.sought = cache.seek(inquiry.probes());
        this.results = new byte[incoming.size()][];
        this.flags = new byte[incoming.size()];
        this.view = cache.codec().newView();
        this.computed = pairs(incoming.columns(), results);
        this.block = cache.codec().encode(rules.readsCache() ? timeAlone() : rules.values(), computed, sought.rows());
    }

    private Roles.Values timeAlone() {
        if (timeline == null) {
            return new Roles.Values(Map.of(), Map.of());
        }
        int from = cache.codec().stored().positions()[timeline.from];
        return new Roles.Values(
                Map.of(from, requireNonNull(rules.values().values().get(from))),
                Map.of(from, requireNonNull(rules.values().compared().get(from))));
    }

    private Batch pairs(Vector[] inputs, byte[] @Nullable [] cached) {
        Vector[] columns = new Vector[rules.pairColumns().size()];
        for (int i = 0; i < columns.length; i++) {
            PairTests.Source source = rules.pairColumns().get(i);
            columns[i] = source.stored() ? cache.codec().decode(cached, source.index()) : inputs[source.index()];
        }
        return Batch.scratch(columns, cached.length);
    }

    private Batch pair(int row, @Nullable Version version) {
        return pairs(
                Vectors.take(incoming.columns(), new int[] {row}, 1),
                new byte[][] {version == null ? null : version.row});
    }

    /** The caller holds the cache's lock. */
    void apply() {
        int[] numbers = cache.number(sought, spec.insert());
        Selection rows = sought.rows();
        for (int from = 0; from < rows.count(); from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(rows.count(), from + Pages.TOUCHED_AT_ONCE);
            touch(numbers, from, to);
            for (int i = from; i < to; i++) {
                apply(rows.row(i), numbers[rows.row(i)]);
            }
        }
        cache.settleMemory();
    }

    /** Brings some keys' rows into the processor's cache, a step at a time for all of them, so that the misses overlap. */
    private void touch(int[] numbers, int from, int to) {
        @Nullable Version[] heads = new Version[to - from];
        for (int i = from; i < to; i++) {
            heads[i - from] = cache.head(numbers[sought.rows().row(i)]);
        }
        byte[] @Nullable [] rows = new byte[heads.length][];
        for (int i = 0; i < heads.length; i++) {
            Version head = heads[i];
            rows[i] = head == null ? null : head.row;
        }
        int sum = 0;
        for (byte[] row : rows) {
            sum += row == null ? 0 : row[0] + row[row.length >> 1] + row[row.length - 1];
        }
        Pages.keep(sum);
    }

    private void apply(int row, int key) {
        Version head = cache.head(key);
        if (head == null && !spec.insert()) {
            return;
        }
        if (timeline != null && view.of(block, row).isNull(timeline.from)) {
            RowError error = computed.error(row);
            incoming.fail(
                    row,
                    error != null ? error : badTime("it is NULL, so it is not known which version the row is of."));
        } else if (head == null) {
            insert(row, key);
        } else {
            Version version = timeline == null ? head : timeline.at(requireNonNull(head.history), view);
            if (version != null) {
                meet(row, key, version);
            } else if (spec.update()) {
                incoming.fail(
                        row,
                        badTime("its key has no version at " + view.describe(requireNonNull(timeline).from)
                                + ". History only grows at its end: load the rows in the order of their times."));
            }
        }
    }

    private RowError badTime(String problem) {
        return RowError.badValue(requireNonNull(spec.history()).at().text().strip(), () -> problem);
    }

    private void insert(int row, int key) {
        Cells values = values(row, null);
        if (values != null) {
            Version version = editor.insert(values);
            cache.setHead(key, version);
            record(row, INSERTED, null, version);
        }
    }

    private void meet(int row, int key, Version version) {
        if (!holds(rules.condition(), row, version)) {
            states[row] = Inquiry.UNMET;
            return;
        }
        states[row] = 1;
        results[row] = version.row;
        Cells values = spec.update() ? values(row, version) : null;
        if (values == null) {
            return;
        }
        boolean changed = editor.differsInTracked(version, values);
        if ((changed || editor.differsInOverwritten(version, values)) && holds(rules.updateWhen(), row, version)) {
            update(row, key, version, values, changed);
        }
    }

    private void update(int row, int key, Version version, Cells values, boolean changed) {
        byte[] old = version.row;
        Version updated = version;
        if (timeline != null && changed && !timeline.isCurrent(version)) {
            incoming.fail(
                    row,
                    badTime(
                            "the row differs from its key's version at " + values.describe(timeline.from)
                                    + ", which is closed. History only grows at its end: load the rows in the order of their times."));
            return;
        }
        if (timeline != null) {
            editor.overwrite(requireNonNull(version.history), values);
        }
        if (timeline != null && changed) {
            updated = editor.succeed(version, values);
            cache.setHead(key, updated);
        } else {
            editor.update(version, values);
        }
        record(row, UPDATED, old, updated);
    }

    private void record(int row, byte flag, byte @Nullable [] old, Version now) {
        flags[row] = flag;
        results[row] = spec.returnOld() ? editor.renumbered(old, now) : now.row;
    }

    /** The row's values, or null if it has got an error instead. */
    private @Nullable Cells values(int row, @Nullable Version version) {
        if (!rules.readsCache()) {
            return failsWith(computed.error(row), row) ? null : view.of(block, row);
        }
        Batch pair = pair(row, version);
        Cells.Block own = cache.codec().encode(rules.values(), pair, pair.rows());
        return failsWith(pair.error(0), row) ? null : view.of(own, 0);
    }

    private boolean holds(@Nullable Evaluator test, int row, Version version) {
        if (test == null) {
            return true;
        }
        Batch pair = pair(row, version);
        boolean holds = !test.select(pair, pair.rows()).isEmpty();
        return !failsWith(pair.error(0), row) && holds;
    }

    private boolean failsWith(@Nullable RowError error, int row) {
        if (error != null) {
            incoming.fail(row, error);
        }
        return error != null;
    }

    /** By row, what it has done. */
    byte[] flags() {
        return flags;
    }

    /** By row, the cached row to return, if it has one. */
    byte[] @Nullable [] results() {
        return results;
    }
}
