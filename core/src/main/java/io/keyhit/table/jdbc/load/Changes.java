package io.keyhit.table.jdbc.load;

import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.table.jdbc.SqlColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Updates, upserts or deletes rows by their keys, with the effect of doing so one by one. Each portion is tried as a
 * set where that pays, else in batches. Only if those fail is it really done one by one.
 */
final class Changes implements Sink {
    private static final int MOST_ROWS = 1 << 16;
    private static final int MOST_BYTES = 8 << 20;
    private static final int FEWEST_STAGED = 64;
    private static final int BATCH_ROWS = 1024;

    private final LoadPlan plan;
    private final Statements statements;
    private final Keys keys;
    private final boolean takesBatches;
    private final RowStatement find;
    private final RowStatement change;
    private final RowStatement insert;
    private final List<Rows> portion = new ArrayList<>();
    private @Nullable Stage stage;
    private int count;
    private long bytes;

    Changes(LoadPlan plan, Statements statements, List<SqlColumn> columns) {
        this.plan = plan;
        this.statements = statements;
        this.keys = new Keys(plan, statements, columns);
        // A batch tells which keys it has found only by its counts, and has to be undone if it fails.
        this.takesBatches = statements.dialect().has(LoadDialect.Trait.SAVEPOINTS)
                && statements.dialect().countsFoundRows(statements, keys.table());
        this.find = keys.count();
        this.change = keys.change(plan.mode() == Mode.DELETE);
        this.insert = RowStatement.insert(statements, keys.table(), columns);
        this.stage = plan.keys().isEmpty() ? null : Stage.ifItPays(keys, plan.table());
    }

    @Override
    public void write(Rows rows, Runnable turn) {
        turn.run();
        portion.add(rows);
        count += rows.selected().count();
        for (Vector column : rows.columns()) {
            bytes += 16L * rows.selected().count()
                    + (column instanceof TextVector text ? text.length(rows.selected()) : 0);
        }
        if (count >= MOST_ROWS || bytes >= MOST_BYTES) {
            applyPortion();
        }
    }

    @Override
    public void finish() {
        applyPortion();
        keys.cleanUp();
    }

    private void applyPortion() {
        List<Rows.Row> rows =
                portion.stream().flatMap(block -> block.each().stream()).toList();
        if (count < FEWEST_STAGED || !applyAsSet(rows)) {
            for (int from = 0; from < count; from += BATCH_ROWS) {
                List<Rows.Row> batch = rows.subList(from, Math.min(count, from + BATCH_ROWS));
                if (!takesBatches || !statements.attempt(() -> applyAsBatch(batch))) {
                    batch.forEach(this::apply);
                }
            }
        }
        portion.clear();
        count = 0;
        bytes = 0;
    }

    /** A query looks for the key first, since a change may not count what it finds, or may fail on a key that the column cannot hold. */
    private void apply(Rows.Row row) {
        if (find.count(row) > 0) {
            change.run(row);
        } else if (plan.mode() == Mode.UPSERT) {
            insert.run(row);
        } else if (plan.needsRow()) {
            throw missing(row);
        }
    }

    private void applyAsBatch(List<Rows.Row> rows) {
        int[] counts = change.run(rows);
        List<Rows.Row> added = new ArrayList<>();
        List<Rows.Row> repeated = new ArrayList<>();
        Set<Object> addedKeys = new HashSet<>();
        for (int i = 0; i < counts.length; i++) {
            Rows.Row row = rows.get(i);
            // Where a driver does not tell the count, the rows go one by one.
            if (counts[i] < 0 || (counts[i] == 0 && plan.needsRow())) {
                throw missing(row);
            }
            if (counts[i] > 0 || plan.mode() != Mode.UPSERT) {
                continue;
            }
            if (keys.haveOtherSpellings()) {
                apply(row);
            } else {
                Object key = keys.of(row);
                (key == null || addedKeys.add(key) ? added : repeated).add(row);
            }
        }
        insert.insertAll(added);
        change.run(repeated);
    }

    private boolean applyAsSet(List<Rows.Row> rows) {
        Stage staged = stage;
        BitSet found = new BitSet();
        if (staged == null || !statements.attempt(() -> found.or(staged.apply(portion, plan.mode())))) {
            stage = null;
            return false;
        }
        if (plan.needsRow() && found.nextClearBit(0) < count) {
            throw missing(rows.get(found.nextClearBit(0)));
        }
        return true;
    }

    private KeyhitException missing(Rows.Row row) {
        return KeyhitException.data("row " + row.number() + ": " + plan.table() + " has no row with "
                + keys.describe(row) + ". To pass over such rows, use on_missing: skip"
                + (plan.mode() == Mode.UPDATE ? "; to add them, mode: upsert." : "."));
    }
}
