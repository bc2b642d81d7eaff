package io.keyhit.migrate.draft;

import java.util.Set;

/**
 * The rows that a source or an active transformation gives. Branches of the same rows can meet again.
 *
 * @param columns shared with all other rows that have some of the same columns
 * @param changes what the rows may be flagged for
 * @param flag the column that tells which, if there are several
 * @param canReject false once a step has held them all
 */
public record Rows(Namespace columns, Set<Change> changes, String flag, boolean canReject) {
    public Rows held(Namespace newColumns) {
        return new Rows(newColumns, changes, flag, false);
    }

    public Rows flagged(Set<Change> possible, String column) {
        return new Rows(columns, possible, column, canReject);
    }
}
