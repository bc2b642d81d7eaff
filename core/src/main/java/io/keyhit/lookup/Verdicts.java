package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.job.Policies;
import io.keyhit.job.Policies.Action;
import io.keyhit.job.Policies.OnMultiple;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Applies a lookup's policies to the rows of a finished search, and counts them.
 *
 * @param keyNames the inputs that {@code match} names, by their position; for messages
 */
public record Verdicts(
        String name,
        Policies policies,
        boolean warnsOfMultiple,
        Map<Integer, String> keyNames,
        LookupCounters counters) {
    boolean needsSecondMatch() {
        return warnsOfMultiple || refusesMultiple();
    }

    private boolean refusesMultiple() {
        return policies.onMultiple() == OnMultiple.REJECT || policies.onMultiple() == OnMultiple.FAIL;
    }

    void apply(Search search) {
        Selection rows = search.incoming().sound(search.rows());
        int several = count(search, rows);
        boolean decides = policies.onMiss() != Action.CONTINUE
                || policies.onUnmet() != Action.CONTINUE
                || (several > 0 && refusesMultiple());
        for (int i = 0; i < rows.count() && decides; i++) {
            if (search.state(rows.row(i)) != 1) {
                decide(search, rows.row(i));
            }
        }
        if (several > 0 && warnsOfMultiple) {
            noteSeveral(rows.where(row -> search.state(row) > 1), search.incoming());
        }
    }

    /** Counts some rows of a batch of the lookup's inputs as having had several matches. */
    public void noteSeveral(Selection rows, Batch incoming) {
        counters.addSeveral(rows.count(), incoming.origin().rowNumber(rows.row(0)), () -> key(incoming, rows.row(0)));
    }

    /** Counts the rows, and returns how many had several hits. */
    int count(Search search, Selection rows) {
        int hits = 0;
        int several = 0;
        int unmet = 0;
        int notProbed = 0;
        for (int i = 0; i < rows.count(); i++) {
            int state = search.state(rows.row(i));
            // Each adds the sign of a difference, since a branch on a row's state is hard to predict.
            hits += -state >>> 31;
            several += (1 - state) >>> 31;
            unmet += state >>> 31;
            notProbed += (state - Search.UNMET) >>> 31;
        }
        counters.add(rows.count() - notProbed, hits, rows.count() - hits - unmet, unmet);
        return several;
    }

    /** Gives the row the error that its state calls for, if any. */
    void decide(Search search, int row) {
        int state = search.state(row);
        if (state == Search.MISS) {
            act(policies.onMiss(), "miss", "has no match for ", search.incoming(), row);
        } else if (state < 0) {
            act(policies.onUnmet(), "unmet", "has its condition unmet for ", search.incoming(), row);
        } else if (state > 1 && refusesMultiple()) {
            act(
                    policies.onMultiple() == OnMultiple.FAIL ? Action.FAIL : Action.REJECT,
                    "multiple",
                    "has several matches for ",
                    search.incoming(),
                    row);
        }
    }

    private void act(Action action, String reason, String finding, Batch incoming, int row) {
        if (action != Action.CONTINUE) {
            RowError.Effect effect = action == Action.DROP
                    ? RowError.Effect.DROP
                    : action == Action.REJECT ? RowError.Effect.REJECT : RowError.Effect.FAIL;
            incoming.fail(
                    row,
                    new RowError(
                            effect,
                            name,
                            reason,
                            () -> "lookup " + name + " " + finding + key(incoming, row) + ", and on_" + reason + " is "
                                    + Names.key(action.name()) + "."));
        }
    }

    private String key(Batch incoming, int row) {
        StringJoiner key = new StringJoiner(", ").setEmptyValue("any row");
        keyNames.forEach((input, column) ->
                key.add(column + " = " + incoming.column(input).describe(row)));
        return key.toString();
    }
}
