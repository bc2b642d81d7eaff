package io.keyhit.value;

import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.Trace;
import io.keyhit.data.Vector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of references that a column's values come from, so that a bad one is reported where it can be corrected.
 *
 * @param isWhole whether no value comes from anywhere else
 */
public record Provenance(List<ReferenceColumn> columns, boolean isWhole) {
    public static final Provenance NONE = new Provenance(List.of(), false);

    /** A column of a lookup's reference. */
    public interface ReferenceColumn {
        /**
         * Where it holds a value that an incoming row has met, or null if it is not known to.
         *
         * @param isCertain whether the value can have come only from this lookup
         */
        @Nullable
        Trace find(String value, Origin origin, int row, boolean isCertain);
    }

    /** That of values which come from any of several columns. */
    public static Provenance of(List<Column> parts) {
        Set<ReferenceColumn> columns = new LinkedHashSet<>();
        boolean isWhole = true;
        for (Column part : parts) {
            columns.addAll(part.lineage().provenance().columns);
            isWhole &= part.lineage().provenance().isWhole;
        }
        return columns.isEmpty() ? NONE : new Provenance(List.copyOf(columns), isWhole);
    }

    /** The error for the value at an index, with a message that can be {@linkplain Trace traced} to its reference. */
    public RowError blame(RowError error, Vector values, int index) {
        if (columns.isEmpty()) {
            return error;
        }
        return new RowError(error.effect(), error.step(), error.reason(), new Trace.Message() {
            @Override
            public String get() {
                return error.message().get();
            }

            @Override
            public @Nullable Trace trace(Origin origin, int row) {
                String value =
                        values.take(new int[] {index}, 1).text(Selection.all(1)).string(0);
                Trace trace = null;
                for (int i = 0; i < columns.size() && trace == null && !value.isEmpty(); i++) {
                    trace = columns.get(i).find(value, origin, row, isWhole && columns.size() == 1);
                }
                return trace;
            }
        });
    }
}
