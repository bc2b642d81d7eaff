package io.keyhit.plan.bind;

import io.keyhit.data.Batch;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Trace;
import io.keyhit.data.Vector;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.flow.Chunks;
import io.keyhit.flow.Cursor;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Text;
import io.keyhit.table.Table;
import io.keyhit.table.file.FileTable;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.value.Provenance;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the row of a reference that holds a bad value. Caches keep no line numbers, so the table is read again, which
 * happens only when a message is made.
 */
record ReferenceSearch(Reference reference, int position) implements Provenance.ReferenceColumn {
    /** A run that has failed should not keep its user waiting for a very large reference. */
    private static final Duration LONGEST = Duration.ofSeconds(5);

    @Override
    public @Nullable Trace find(String value, Origin origin, int row, boolean isCertain) {
        Finder found = search(value.strip(), origin, row);
        if (found.hasKey || (found.holders == 1 && found.isComplete)) {
            return new Trace(found.place + ", looked up for row " + origin.rowNumber(row), advice());
        }
        // A dynamic cache also holds values that incoming rows have put there.
        return found.holders > 0 || (isCertain && reference.dynamic() == null && !isDefault(value))
                ? new Trace(reference.table().name() + ", in the row looked up for " + origin.place(row), advice())
                : null;
    }

    private String advice() {
        return " The value comes from column " + name(position) + " of the reference of lookup " + reference.name()
                + ": correct it there, or change that table's settings.";
    }

    private String name(int column) {
        return reference.schema().column(column).name();
    }

    private boolean isDefault(String value) {
        for (LookupSpec.Default entry : reference.spec().defaults()) {
            if (entry.value().value().equals(value)) {
                return true;
            }
        }
        return false;
    }

    /** The column's position in the table, or -1 if the reference's steps may have made it. */
    private int inTable(int column) {
        Text name = new Text(name(column), reference.spec().name().place());
        return ReferencePipeline.isOfTable(
                        name, reference.table(), reference.spec().reference())
                ? reference.table().schema().indexOf(name.value())
                : -1;
    }

    private Finder search(String value, Origin origin, int row) {
        Table table = reference.table();
        // A query that cannot be selected from may call a procedure, which must not run twice.
        boolean canRead = table instanceof JdbcTable database
                ? database.relation().isNestable()
                : table instanceof FileTable && table.isRepeatable();
        Finder finder = new Finder(value, valuesOf(origin, row));
        if (!canRead || inTable(position) < 0) {
            return finder;
        }
        long start = System.nanoTime();
        try (Chunks chunks = table instanceof FileTable file ? file.scanAside() : ((JdbcTable) table).peek()) {
            Cursor cursor = new Cursor(chunks, finder);
            boolean more = true;
            while (more && !finder.hasKey && System.nanoTime() - start < LONGEST.toNanos()) {
                more = cursor.advance();
            }
            finder.isComplete = !more;
        } catch (KeyhitException unreadable) {
            // The bad value is the failure to report, with or without its line.
        }
        return finder;
    }

    private static Set<String> valuesOf(Origin origin, int row) {
        Set<String> values = new HashSet<>();
        for (Vector column : origin.columns()) {
            values.add(text(column, origin.readRow(row)));
        }
        return values;
    }

    private static String text(Vector column, int row) {
        return column.take(new int[] {row}, 1).text(Selection.all(1)).string(0).strip();
    }

    /** Counts the rows that hold the value, up to the first whose key the incoming row has, and keeps that one's place, or the first's. */
    private final class Finder implements Operator {
        private final String value;
        private final Set<String> incoming;
        private @Nullable String place;
        private int holders;
        private boolean hasKey;
        private boolean isComplete;

        Finder(String value, Set<String> incoming) {
            this.value = value;
            this.incoming = incoming;
        }

        @Override
        public void push(Batch batch, Lane lane) {
            Selection rows = batch.rows();
            TextVector values = batch.column(inTable(position)).text(rows);
            for (int i = 0; i < rows.count() && !hasKey; i++) {
                int row = rows.row(i);
                RowError unread = batch.error(row);
                // A database's value that does not fit its own column's type is only in the row's error.
                if (unread == null
                        ? values.string(row).strip().equals(value)
                        : unread.message().get().contains(Wording.quote(value))) {
                    hasKey = hasIncomingKey(batch, row);
                    holders++;
                    place = hasKey || holders == 1 ? describe(batch, row) : place;
                }
            }
        }

        private boolean hasIncomingKey(Batch batch, int row) {
            boolean confirmed = false;
            for (Compared term : reference.accesses().getFirst().compared()) {
                int key = term.isEquality() ? term.column(reference.schema()) : -1;
                if (key < 0 || inTable(key) < 0 || !incoming.contains(text(batch.column(inTable(key)), row))) {
                    return false;
                }
                confirmed = true;
            }
            return confirmed;
        }

        /** A database's rows have no lines, and are known by their key alone. */
        private String describe(Batch batch, int row) {
            StringJoiner key = new StringJoiner(", ", " (", ")").setEmptyValue("");
            for (int column : reference.matchedColumns()) {
                if (inTable(column) >= 0) {
                    key.add(name(column) + " = " + batch.column(inTable(column)).describe(row));
                }
            }
            return (reference.table() instanceof JdbcTable table
                            ? table.name()
                            : batch.origin().place(row))
                    + key;
        }

        @Override
        public void finish() {}
    }
}
