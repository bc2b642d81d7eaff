package io.keyhit.table.jdbc.load;

import io.keyhit.data.Batch;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.flow.Turns;
import io.keyhit.job.LoadSpec.Mode;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.table.jdbc.SqlColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One target's change to its table. Its rows go straight to the database if nothing has to come before them, and
 * otherwise wait in a temporary file until the loads before it are complete.
 */
public final class Load implements Operator {
    private final LoadPlan plan;
    private final Transaction transaction;
    private final Turns turns = new Turns();
    private final WrittenNumbers numbers;
    private @Nullable Spool spool;
    private volatile @Nullable Sink sink;
    private boolean begun;
    private long count;
    private long metBefore;

    Load(LoadPlan plan, Transaction transaction) {
        this.plan = plan;
        this.transaction = transaction;
        this.numbers = new WrittenNumbers(plan.columns());
    }

    public LoadPlan plan() {
        return plan;
    }

    @Override
    public void push(Batch batch, Lane lane) {
        write(batch, () -> turns.await(lane));
        if (batch.endsChunk()) {
            turns.await(lane);
            turns.pass(lane);
        }
    }

    /** Takes rows outside a scan, from one thread. */
    public void write(Batch batch) {
        write(batch, () -> {});
    }

    private void write(Batch batch, Runnable turn) {
        if (batch.rows().isEmpty()) {
            return;
        }
        Rows rows = Rows.of(batch);
        if (transaction.streams(this)) {
            if (sink == null) {
                // The first statements are sent by the first rows' thread alone.
                turn.run();
            }
            sink().write(rows, turn);
        } else {
            if (plan.table() instanceof NewTable table) {
                table.observe(plan.fields(), rows);
            }
            spool().write(rows, turn);
        }
        numbers.add(rows);
        count += batch.rows().count();
    }

    @Override
    public void finish() {}

    /**
     * Has the database make the rows of an {@code append} or {@code replace} itself, and returns their count. The query
     * gives the {@linkplain LoadPlan#columns plan's columns} in order, with values that fit them. It sees the table
     * as {@code replace} has left it. The loads before this one are completed first, so they
     * must have all their rows, and the run must have stopped reading.
     */
    public long insertFrom(Sql query) {
        transaction.completeBefore(this);
        begin();
        Statements statements = transaction.statements();
        long inserted = statements.execute(
                query.between("INSERT INTO " + plan.table().sql() + " (" + statements.list(columns()) + ") ", ""));
        numbers.addUnseen();
        count += inserted;
        return inserted;
    }

    private synchronized Spool spool() {
        if (spool == null) {
            spool = transaction.newSpool(
                    plan.columns().stream().map(column -> column.kind().type()).toList());
        }
        return spool;
    }

    private Sink sink() {
        if (sink == null) {
            begin();
            Statements statements = transaction.statements();
            sink = plan.mode().goesByKeys()
                    ? new Changes(plan, statements, columns())
                    : statements.dialect().inserts(statements, plan.table().sql(), columns());
        }
        return sink;
    }

    private List<SqlColumn> columns() {
        return plan.fields().stream().map(plan.table()::column).toList();
    }

    private void begin() {
        if (!begun && plan.mode() == Mode.REPLACE) {
            transaction.statements().execute(onWhere("DELETE"));
        } else if (!begun && checksWhere()) {
            metBefore = meetingWhere();
        }
        if (!begun && insertsRows()) {
            Statements statements = transaction.statements();
            statements.dialect().beforeInserts(statements, plan.table(), columns());
        }
        begun = true;
    }

    private boolean insertsRows() {
        return plan.mode() != Mode.UPDATE && plan.mode() != Mode.DELETE && !(plan.table() instanceof NewTable);
    }

    private boolean checksWhere() {
        return !plan.mode().goesByKeys() && !plan.where().isEmpty();
    }

    private long meetingWhere() {
        return transaction.statements().number(onWhere("SELECT COUNT(*)"));
    }

    private Sql onWhere(String verb) {
        Sql all = Sql.of(verb + " FROM " + plan.table().sql());
        return plan.where().isEmpty() ? all : all.plus(plan.where().between(" WHERE (", ")"));
    }

    /** Gives the load its whole effect within the transaction. */
    void complete() {
        if (plan.mode() == Mode.REPLACE && count == 0 && !plan.allowsNoRows()) {
            throw KeyhitException.data(
                    "there are no rows to write to " + plan.table()
                            + ", so mode: replace would only delete. The source is empty, or all its rows were rejected or dropped. If that may be, say so with expect: {min_rows: 0}.");
        }
        begin();
        if (spool != null) {
            Sink into = sink();
            List<SqlColumn> columns = columns();
            spool.replay(rows -> into.write(rows.spelledFor(columns)));
            spool.close();
        }
        if (sink != null) {
            sink.finish();
        }
        long outside = checksWhere() ? count - (meetingWhere() - metBefore) : 0;
        if (outside > 0 && plan.mode() == Mode.APPEND) {
            throw KeyhitException.data(
                    plan.table() + ": " + Wording.count(outside, "new row")
                            + " would not meet the lookup's where or filter, " + plan.where()
                            + ", so each run would add them again. Fill those columns in set, widen the condition, or use insert: false.");
        }
        if (outside > 0) {
            throw KeyhitException.data(
                    plan.table() + ": " + Wording.number(outside) + " of the " + Wording.count(count, "row")
                            + " to write would not meet where (" + plan.where()
                            + "), so running the job again would not replace them."
                            + " Widen where, or leave such rows out with when.");
        }
        if (insertsRows()) {
            Statements statements = transaction.statements();
            statements.dialect().afterInserts(statements, plan.table(), numbers);
        }
    }
}
