package io.keyhit.plan.bind;

import io.keyhit.data.Names;
import io.keyhit.step.Rejects;
import io.keyhit.step.RereadRows;
import io.keyhit.step.Settler;
import io.keyhit.step.Tally;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What may become of a row in some stretch of steps.
 *
 * @param rejects null if the job has no rejects file, or no row can be rejected here
 * @param noRejectsBecause why no row can be rejected here, or empty if one can
 * @param rereads the check of source rows that come from a rejects file
 * @param copier the first step that has made copies of the rows, or null
 * @param rejecting gathers the {@link Names#key}s of the steps here that can reject a row
 */
public record RowRules(
        Tally tally,
        @Nullable Rejects rejects,
        boolean rejectsBadRows,
        String noRejectsBecause,
        RereadRows rereads,
        @Nullable String copier,
        Set<String> rejecting) {
    private static final String OF_REFERENCE = "a reference's rows cannot be rejected";

    public static RowRules ofSource(Tally tally, @Nullable Rejects rejects, boolean rejectsBadRows) {
        return new RowRules(tally, rejects, rejectsBadRows, "", new RereadRows(), null, new HashSet<>());
    }

    public static RowRules ofReference() {
        return withoutRejects(new Tally(), OF_REFERENCE, new RereadRows());
    }

    private static RowRules withoutRejects(Tally tally, String because, RereadRows rereads) {
        return new RowRules(tally, null, false, because, rereads, null, new HashSet<>());
    }

    boolean isOfReference() {
        return noRejectsBecause.equals(OF_REFERENCE);
    }

    /** The rules after a step that holds all rows, and so loses the source's own. */
    RowRules after(String step) {
        return withoutRejects(
                tally,
                noRejectsBecause.isEmpty() ? "a row cannot be rejected after " + step : noRejectsBecause,
                rereads);
    }

    /** The rules after a step that makes copies of a row. */
    RowRules afterCopiesBy(String step) {
        return new RowRules(
                tally, rejects, rejectsBadRows, noRejectsBecause, rereads, copier == null ? step : copier, rejecting);
    }

    /** The rules of one target's own steps, whose names go to {@code ofTarget}. */
    RowRules ofTarget(Set<String> ofTarget) {
        return new RowRules(tally, rejects, rejectsBadRows, noRejectsBecause, rereads, copier, ofTarget);
    }

    /** The policies are not asked, since they may have been changed after the run that wrote the rejects. */
    void noteRejecting(String step) {
        if (noRejectsBecause.isEmpty()) {
            rejecting.add(Names.key(step));
            if (copier != null) {
                rereads.noteAfterCopies(step, copier);
            }
        }
    }

    public Settler settler(String step, String where) {
        noteRejecting(step);
        String advice = noRejectsBecause.isEmpty() ? " A job sets such rows aside with on_bad_row: reject." : "";
        return new Settler(step, where, tally, tally.stage(), rejects, rejectsBadRows, advice);
    }
}
