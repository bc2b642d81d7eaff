package io.keyhit.plan.bind;

import io.keyhit.step.Rejects;
import io.keyhit.step.Settler;
import io.keyhit.step.Tally;
import org.jspecify.annotations.Nullable;

/**
 * What may become of a row in some stretch of steps.
 *
 * @param rejects null if the job has no rejects file, or no row can be rejected here
 * @param noRejectsBecause why no row can be rejected here, or empty if one can
 */
public record RowRules(Tally tally, @Nullable Rejects rejects, boolean rejectsBadRows, String noRejectsBecause) {
    private static final String OF_REFERENCE = "a reference's rows cannot be rejected";

    public static RowRules ofReference() {
        return new RowRules(new Tally(), null, false, OF_REFERENCE);
    }

    boolean isOfReference() {
        return noRejectsBecause.equals(OF_REFERENCE);
    }

    /** The rules after a step that holds all rows, and so loses the source's own. */
    RowRules after(String step) {
        return new RowRules(
                tally,
                null,
                false,
                noRejectsBecause.isEmpty() ? "a row cannot be rejected after " + step : noRejectsBecause);
    }

    public Settler settler(String step, String where) {
        String advice = noRejectsBecause.isEmpty() ? " A job sets such rows aside with on_bad_row: reject." : "";
        return new Settler(step, where, tally, tally.stage(), rejects, rejectsBadRows, advice);
    }
}
