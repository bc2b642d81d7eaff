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

    static final byte INSERTED = 1;
    static final byte UPDATED = 2;

    private final ChangeRules rules;
    private final DynamicSpec spec;
    private final DynamicCache cache;
    private final RowEditor editor;
    private final Versions versions;
    private final @Nullable Timeline timeline;
    private final Batch incoming;
    private final int[] states;
    private final DynamicCache.Sought sought;
    /** Has the errors of the values, which count only for a row that needs them. */
    private final Batch computed;

    private final Cells.Block block;
    private final Cells view;
    private final byte[] flags;
    private final Cells cached;
    private final CopiedRows results;

    BatchChange(ChangeRules rules, DynamicCache cache, Inquiry inquiry) {
        this.rules = rules;
        this.spec = rules.spec();
        this.cache = cache;
        this.editor = cache.editor();
        this.timeline = cache.timeline();
        this.incoming = inquiry.incoming();
        this.states = inquiry.states();
        this.versions = cache.versions();
        this.sought = cache.seek(inquiry.probes(), spec.insert());
        this.results = new CopiedRows(incoming.size(), cache.codec().width());
        this.cached = cache.codec().newView();
        this.flags = new byte[incoming.size()];
        this.view = cache.codec().newView();
        this.computed = pairs(incoming.columns(), results.block());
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

    private Batch pairs(Vector[] inputs, Cells.Block stored) {
        Vector[] columns = new Vector[rules.pairColumns().size()];
        for (int i = 0; i < columns.length; i++) {
            PairTests.Source source = rules.pairColumns().get(i);
            columns[i] = source.stored() ? cache.codec().decode(stored, source.index()) : inputs[source.index()];
        }
        return Batch.scratch(columns, stored.starts().length);
    }

    private Batch pair(int row, @Nullable Cells version) {
        return pairs(Vectors.take(incoming.columns(), new int[] {row}, 1), CopiedRows.of(version));
    }

    /** The caller holds the cache's lock. */
    void apply() {
        Selection rows = sought.rows();
        for (int from = 0; from < rows.count(); from += Pages.TOUCHED_AT_ONCE) {
            int to = Math.min(rows.count(), from + Pages.TOUCHED_AT_ONCE);
            cache.prepare(sought, from, to);
            apply(rows, from, to);
        }
    }

    private void apply(Selection rows, int from, int to) {
        for (int i = from; i < to; i++) {
            apply(rows.row(i), sought.numbers()[rows.row(i)]);
        }
    }

    private void apply(int row, int key) {
        long head = cache.head(key);
        if (head == 0 && !spec.insert()) {
            return;
        }
        if (timeline != null && view.of(block, row).isNull(timeline.from)) {
            RowError error = computed.error(row);
            incoming.fail(
                    row,
                    error != null ? error : badTime("it is NULL, so it is not known which version the row is of."));
        } else if (head == 0) {
            insert(row, key);
        } else {
            long version = timeline == null ? head : timeline.at(head, view);
            if (version != 0) {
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
            long version = editor.insert(key, values);
            cache.setHead(key, version);
            record(row, INSERTED, version);
        }
    }

    private void meet(int row, int key, long version) {
        cache.overwrites().applyTo(version);
        versions.read(version, cached);
        if (!holds(rules.condition(), row, cached)) {
            states[row] = Inquiry.UNMET;
            return;
        }
        states[row] = 1;
        if (spec.returnOld()) {
            results.set(row, cached);
        }
        Cells values = spec.update() ? values(row, cached) : null;
        if (values != null) {
            boolean changed = editor.differsInTracked(cached, values);
            // A row of a closed version is older than the values that it would overwrite.
            boolean overwrites =
                    timeline != null && editor.differsInOverwritten(cached, values) && timeline.isCurrent(version);
            if ((changed || overwrites) && holds(rules.updateWhen(), row, cached)) {
                update(row, key, version, values, changed);
            }
        }
        if (!results.has(row)) {
            results.set(row, cached);
        }
    }

    private void update(int row, int key, long version, Cells values, boolean changed) {
        long updated = version;
        if (timeline != null && !timeline.isCurrent(version)) {
            incoming.fail(
                    row,
                    badTime(
                            "the row differs from its key's version at " + values.describe(timeline.from)
                                    + ", which is closed. History only grows at its end: load the rows in the order of their times."));
            return;
        }
        if (timeline != null) {
            editor.overwrite(version, values);
        }
        if (timeline != null && changed) {
            updated = editor.succeed(version, values);
            cache.setHead(key, updated);
        } else {
            editor.update(version, values);
        }
        record(row, UPDATED, updated);
    }

    /** Under {@code return_old}, an updated row's result so far is its version as it was. */
    private void record(int row, byte flag, long now) {
        flags[row] = flag;
        results.set(
                row,
                spec.returnOld()
                        ? editor.renumbered(flag == UPDATED ? cached.of(results.block(), row) : null, now)
                        : versions.read(now, cached));
    }

    /** The row's values, or null if it has got an error instead. */
    private @Nullable Cells values(int row, @Nullable Cells version) {
        if (!rules.readsCache()) {
            return failsWith(computed.error(row), row) ? null : view.of(block, row);
        }
        Batch pair = pair(row, version);
        Cells.Block own = cache.codec().encode(rules.values(), pair, pair.rows());
        return failsWith(pair.error(0), row) ? null : view.of(own, 0);
    }

    private boolean holds(@Nullable Evaluator test, int row, Cells version) {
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
    CopiedRows results() {
        return results;
    }
}
