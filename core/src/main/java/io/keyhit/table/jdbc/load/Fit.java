package io.keyhit.table.jdbc.load;

import io.keyhit.data.Batch;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Type;
import io.keyhit.data.Vector;
import io.keyhit.error.Place;
import io.keyhit.expression.Evaluator;
import io.keyhit.table.jdbc.SqlColumn;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import io.keyhit.value.Provenance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column's values the type of the table's column, and stops the run at one that the table would cut, round or
 * refuse.
 */
public final class Fit implements Evaluator {
    private final int position;
    private final Conversion conversion;
    private final List<ColumnCheck> checks;
    private final Provenance provenance;
    private final String destination;

    private Fit(
            int position, Conversion conversion, List<ColumnCheck> checks, Provenance provenance, String destination) {
        this.position = position;
        this.conversion = conversion;
        this.checks = checks;
        this.provenance = provenance;
        this.destination = destination;
    }

    /** For the rows' column at a position. It is a mistake at {@code place} if none of its values could fit. */
    public static Fit of(
            Column from, int position, SqlColumn to, TargetTable table, Conversions conversions, Place place) {
        String destination = "column " + to.name() + " of " + table;
        Type type = to.kind().type();
        if (from.type().isTime()
                && type.isTime()
                && conversions.zone() == null
                && (from.type() == Type.INSTANT) != (type == Type.INSTANT)) {
            throw place.mistake(from.name() + " is " + from.type().description() + ", but " + destination + " holds "
                    + type.description() + ". Name the zone of times without an offset in the job's time_zone.");
        }
        Conversion conversion = conversion(from, type, conversions);
        if (conversion == null) {
            throw place.mistake(from.name() + " is " + from.type().description() + ", but " + destination + " holds "
                    + type.description() + ". Convert it in a derive step.");
        }
        Checks.Check check =
                table instanceof NewTable ? Checks.ofNew(to) : Checks.of(to, LoadDialect.of(table.database()));
        ColumnCheck declared = table.declaredCheck(to);
        List<ColumnCheck> checks =
                declared == null ? List.of(ColumnCheck.ofEach(check)) : List.of(ColumnCheck.ofEach(check), declared);
        return new Fit(position, conversion, checks, from.lineage().provenance(), destination);
    }

    /** Fractions and times of day are left for the check, whose words are about the table. */
    private static @Nullable Conversion conversion(Column from, Type to, Conversions conversions) {
        if (to == Type.BOOLEAN && from.type().isNumber()) {
            // As a number, 7 would pass for true.
            Conversion words = conversions.fromText(List.of(), to, null);
            return (values, rows, misfits) -> words.apply(values.text(rows), rows, misfits);
        }
        return conversions.between(from, to == Type.INTEGER ? Type.NUMBER : to == Type.DATE ? Type.TIMESTAMP : to);
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows) {
        Vector incoming = batch.column(position);
        Conversion.Misfits misfits = (row, problem) -> batch.fail(
                row,
                provenance.blame(
                        RowError.fatal(() -> "cannot write to " + destination + ": " + problem.get()), incoming, row));
        Vector values = conversion.apply(incoming, rows, misfits);
        for (ColumnCheck check : checks) {
            check.check(
                    values,
                    rows,
                    (row, problem) -> misfits.add(
                            row,
                            () -> incoming.describe(row) + " " + problem.get()
                                    + " Change the value in a derive step, or the column's type."));
        }
        return values;
    }
}
