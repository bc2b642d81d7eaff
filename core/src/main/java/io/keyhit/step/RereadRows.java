package io.keyhit.step;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.Origin;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.flow.Lane;
import io.keyhit.flow.Operator;
import io.keyhit.lookup.Verdicts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stops the run at a row from a rejects file that the run which rejected it may also have written. The file names only
 * the step, so a name that two steps share counts as the one that is unsafe.
 */
public final class RereadRows {
    private static final String ADVICE =
            " Run the job on the whole source again, unless a target appends. Or delete the row's output from the targets, leave one line with its reject_row in the rejects file, and empty that line's reject_step.";

    /** For the {@link Names#key} of each step that sees copies of a row, what makes the copies. */
    private final Map<String, String> afterCopies = new HashMap<>();
    /** The same for the lookups that can reject a row between two of its matches. */
    private final Map<String, String> makingCopies = new HashMap<>();

    /** Notes a step that can reject one of the copies that {@code copier} has made. */
    public void noteAfterCopies(String step, String copier) {
        afterCopies.putIfAbsent(Names.key(step), copier);
    }

    /** Notes a lookup under {@code on_multiple: all} that tests its matches one by one, and so can fail at a later one. */
    public void noteAmidCopies(String lookup, String copier) {
        makingCopies.putIfAbsent(Names.key(lookup), copier);
    }

    /** Gives an error to each such row of the source, for the next step to settle. */
    public Operator atSource(Operator next) {
        if (afterCopies.isEmpty() && makingCopies.isEmpty()) {
            return next;
        }
        return new Step(next) {
            @Override
            public void push(Batch batch, Lane lane) {
                Origin.Rejections earlier = batch.origin().rejections();
                for (int i = 0; earlier != null && i < batch.rows().count(); i++) {
                    int row = batch.rows().row(i);
                    String step = Names.key(earlier.steps().string(row));
                    String copier = afterCopies.get(step);
                    if (copier == null && !Verdicts.meansNoHit(earlier.reasons().string(row))) {
                        copier = makingCopies.get(step);
                    }
                    if (copier != null) {
                        fail(batch, row, earlier, "after " + copier + " had made copies of it, so another copy");
                    }
                }
                this.next.push(batch, lane);
            }
        };
    }

    /**
     * Stops at a row that several targets take, if one of them can have rejected it.
     *
     * @param rejecting for each of the router's routes, the {@link Names#key}s of its steps that can reject a row
     */
    public static Operator atTargets(Router router, List<Set<String>> rejecting, Settler settler) {
        if (rejecting.size() < 2) {
            return router;
        }
        return new Step(router) {
            @Override
            public void push(Batch batch, Lane lane) {
                Origin.Rejections earlier = batch.origin().rejections();
                if (earlier != null) {
                    check(batch, earlier, router.rowsByRoute(batch), rejecting);
                }
                settler.pass(batch, lane, next);
            }
        };
    }

    private static void check(
            Batch batch, Origin.Rejections earlier, List<Selection> taken, List<Set<String>> rejecting) {
        int[] takers = new int[batch.size()];
        for (Selection rows : taken) {
            for (int i = 0; i < rows.count(); i++) {
                takers[rows.row(i)]++;
            }
        }
        for (int route = 0; route < taken.size(); route++) {
            Selection shared = taken.get(route).where(row -> takers[row] > 1);
            for (int i = 0; i < shared.count(); i++) {
                int row = shared.row(i);
                if (rejecting.get(route).contains(Names.key(stepOf(batch, row, earlier)))) {
                    fail(batch, row, earlier, "in one of several targets that take it, so in another it");
                }
            }
        }
    }

    /**
     * As {@link #atTargets}, for rows that will have lost their {@code reject_step} when their targets are known. Any of
     * them may be taken by several.
     */
    public static Operator aheadOfTargets(List<Set<String>> rejecting, Operator next) {
        if (rejecting.size() < 2) {
            return next;
        }
        return new Step(next) {
            @Override
            public void push(Batch batch, Lane lane) {
                Origin.Rejections earlier = batch.origin().rejections();
                if (earlier != null) {
                    check(
                            batch,
                            earlier,
                            rejecting.stream().map(steps -> batch.rows()).toList(),
                            rejecting);
                }
                this.next.push(batch, lane);
            }
        };
    }

    private static String stepOf(Batch batch, int row, Origin.Rejections earlier) {
        return earlier.steps().string(batch.origin().readRow(row)).strip();
    }

    private static void fail(Batch batch, int row, Origin.Rejections earlier, String cause) {
        String step = stepOf(batch, row, earlier);
        batch.fail(
                row,
                RowError.fatal(() ->
                        "the row was rejected by " + step + " " + cause + " may have been written already." + ADVICE));
    }
}
