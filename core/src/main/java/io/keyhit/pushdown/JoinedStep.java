package io.keyhit.pushdown;

import io.keyhit.data.Batch;
import io.keyhit.data.BooleanVector;
import io.keyhit.data.NumberVector;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.ValueVector;
import io.keyhit.data.Vector;
import io.keyhit.data.Vectors;
import io.keyhit.expression.Converted;
import io.keyhit.expression.Evaluator;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.Returned;
import io.keyhit.step.Settler;
import io.keyhit.step.Tally;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Conversions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands in for a lookup that the database has done: adds its columns to each row, and drops the rows that do not go on. */
public final class JoinedStep implements Operator {
    /**
     * One use of a lookup as a part of the join.
     *
     * @param returned for each column that the lookup returns, its values; null if nothing uses them
     * @param kept the condition that a row goes on, or null if all do
     */
    public record Use(
            Lookup lookup,
            Link link,
            List<Value.@Nullable Stored> returned,
            @Nullable Sql kept) {}

    private final Lookup lookup;
    private final JoinedSource source;
    private final Settler settler;
    private final Operator next;
    private final List<Evaluator> returned = new ArrayList<>();

    // Indexes among the joined columns, or -1 for what is not needed.
    private final int matches;
    private final int kept;
    private final int rank;
    private final int firstOfLater;

    /** Has the source select what the step needs, so it must be made before the source is read. */
    public JoinedStep(Use use, JoinedSource source, Conversions conversions, Settler settler, Operator next) {
        this.lookup = use.lookup();
        this.source = source;
        this.settler = settler;
        this.next = next;
        Link link = use.link();
        this.matches = source.carryInteger(Sql.of("COALESCE(" + link.matches() + ", 0)"));
        this.kept = use.kept() == null ? -1 : source.carryInteger(Clauses.flag(use.kept()));
        this.rank = link.take() == Link.Take.ALL ? source.carryInteger(Sql.of(link.rank())) : -1;
        this.firstOfLater = link.take() == Link.Take.ONE ? -1 : source.carryIsFirstAfter(link);
        for (Value.Stored stored : use.returned()) {
            Returned column = lookup.returned().get(returned.size());
            returned.add(
                    stored == null
                            ? (batch, rows) -> Vectors.nulls(column.type(), batch.size())
                            : reading(stored, column, conversions));
        }
    }

    /** The values are parsed here rather than with the source's, since a bad one is the reference's fault. */
    private Evaluator reading(Value.Stored stored, Returned column, Conversions conversions) {
        Type type = column.type();
        int index = source.carryText(stored);
        Evaluator text = (batch, rows) -> joined(batch, index);
        if (type.isText()) {
            return text;
        }
        Evaluator typed = new Converted(
                text,
                conversions.fromText(List.of(), type, null),
                stored.column().name(),
                true,
                column.provenance());
        return (batch, rows) -> {
            ValueVector values = (ValueVector) typed.evaluate(batch, rows);
            if (!type.isNumber()) {
                values.setWritten(null);
            }
            return values;
        };
    }

    private static Vector joined(Batch batch, int index) {
        int[] read = new int[batch.size()];
        Selection rows = batch.rows();
        for (int i = 0; i < rows.count(); i++) {
            read[rows.row(i)] = batch.origin().readRow(rows.row(i));
        }
        return batch.origin().joined(index).take(read, read.length);
    }

    private static long number(Batch batch, int index, int row) {
        return ((NumberVector) batch.origin().joined(index))
                .unscaled(batch.origin().readRow(row));
    }

    @Override
    public void push(Batch batch, Lane lane) {
        count(batch);
        Selection rows = kept < 0 ? batch.rows() : batch.rows().where(row -> number(batch, kept, row) == 1);
        settler.tally().add(Tally.Event.DROPPED, batch.rows().count() - rows.count());
        Selection hits = rows.where(row -> number(batch, matches, row) > 0);
        Selection others = rows.where(row -> number(batch, matches, row) == 0);

        Vector[] added = new Vector[returned.size() + (lookup.found() ? 1 : 0)];
        for (int i = 0; i < returned.size(); i++) {
            Returned column = lookup.returned().get(i);
            Evaluator fallback = column.fallback();
            added[i] = returned.get(i).evaluate(batch, hits);
            if (fallback != null && !others.isEmpty()) {
                List<Vector> parts = List.of(added[i], fallback.evaluate(batch, others));
                added[i] = Vectors.merge(column.type(), parts, List.of(hits, others), batch.size());
            }
        }
        if (lookup.found()) {
            BooleanVector found = new BooleanVector(batch.size());
            for (int i = 0; i < rows.count(); i++) {
                found.set(rows.row(i), number(batch, matches, rows.row(i)) > 0);
            }
            added[returned.size()] = found;
        }
        settler.pass(batch.narrow(rows).append(added), lane, next);
    }

    /** Counts the copies that the lookup makes, or the rows that had several matches. */
    private void count(Batch batch) {
        if (firstOfLater < 0) {
            return;
        }
        Selection further = batch.rows()
                .where(row ->
                        number(batch, firstOfLater, row) == 1 && number(batch, rank < 0 ? matches : rank, row) > 1);
        if (rank >= 0) {
            source.arrive(further.count());
        } else if (!further.isEmpty()) {
            Vector[] inputs = lookup.inputs().stream()
                    .map(input -> input.evaluate(batch, further))
                    .toArray(Vector[]::new);
            lookup.verdicts().noteSeveral(further, batch.withColumns(inputs));
        }
    }

    @Override
    public void finish() {
        source.forgetDroppedCopies();
        next.finish();
    }
}
