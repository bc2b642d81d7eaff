package io.keyhit.lookup;

import io.keyhit.data.Batch;
import io.keyhit.data.Names;
import io.keyhit.data.RowError;
import io.keyhit.data.Selection;
import io.keyhit.data.TextVector;
import io.keyhit.data.Vector;
import io.keyhit.job.Key;
import io.keyhit.job.Policies;
import io.keyhit.job.Policies.Action;
import io.keyhit.job.Policies.OnMultiple;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Applies a lookup's policies to the rows of a finished inquiry, and counts them.
 *
 * @param keyNames the inputs that {@code match} names, by their position; for messages
 */
public record Verdicts(
        String name,
        Policies policies,
        boolean warnsOfMultiple,
        Map<Integer, String> keyNames,
        LookupCounters counters) {
    private static final String MISS = "miss";
    private static final String UNMET = "unmet";

    /** Whether a row that was rejected for this reason had no hit. */
    public static boolean meansNoHit(String reason) {
        return Names.same(reason, MISS) || Names.same(reason, UNMET);
    }

    /** The same verdicts and counters, under {@code on_multiple: all}. */
    Verdicts forAllMatches() {
        return new Verdicts(
                name,
                new Policies(policies.onMiss(), policies.statedOnUnmet(), OnMultiple.ALL),
                false,
                keyNames,
                counters);
    }

    /** How many of a row's hits must be looked for: a second only where having several matters. */
    int hitsWanted() {
        return warnsOfMultiple || refusesMultiple() ? 2 : 1;
    }

    private boolean refusesMultiple() {
        return policies.onMultiple() == OnMultiple.REJECT || policies.onMultiple() == OnMultiple.FAIL;
    }

    /** Settles some of an inquiry's rows, whose states are final. */
    public void apply(Inquiry inquiry, Selection selected) {
        Selection rows = inquiry.incoming().sound(selected);
        int several = count(inquiry, rows);
        boolean decides = policies.onMiss() != Action.CONTINUE
                || policies.onUnmet() != Action.CONTINUE
                || (several > 0 && refusesMultiple());
        for (int i = 0; i < rows.count() && decides; i++) {
            if (inquiry.states()[rows.row(i)] != 1) {
                decide(inquiry, rows.row(i));
            }
        }
        if (several > 0 && warnsOfMultiple) {
            noteSeveral(rows.where(row -> inquiry.states()[row] > 1), inquiry.incoming());
        }
    }

    /** Counts some rows of a batch of the lookup's inputs as having had several matches. */
    public void noteSeveral(Selection rows, Batch incoming) {
        counters.addSeveral(rows.count(), incoming.origin().rowNumber(rows.row(0)), () -> key(incoming, rows.row(0)));
    }

    /** Counts the rows, and returns how many had several hits. */
    int count(Inquiry inquiry, Selection rows) {
        int hits = 0;
        int several = 0;
        int unmet = 0;
        int notProbed = 0;
        for (int i = 0; i < rows.count(); i++) {
            int state = inquiry.states()[rows.row(i)];
            // Each adds the sign of a difference, since a branch on a row's state is hard to predict.
            hits += -state >>> 31;
            several += (1 - state) >>> 31;
            unmet += state >>> 31;
            notProbed += (state - Inquiry.UNMET) >>> 31;
        }
        int misses = rows.count() - hits - unmet;
        counters.add(rows.count() - notProbed, hits, misses, unmet);
        if (misses > 0) {
            noteMisses(inquiry, rows);
        }
        return several;
    }

    private void noteMisses(Inquiry inquiry, Selection rows) {
        boolean hasText = false;
        for (Vector key : inquiry.probes().keys()) {
            hasText |= key instanceof TextVector;
        }
        if (hasText) {
            counters.sample(inquiry.matcher(), policies.onMiss() == Action.FAIL)
                    .add(inquiry.probes(), inquiry.missed(rows));
        }
        MissedKeys keys = counters.missedKeys();
        if (keys != null) {
            keys.add(inquiry.incoming(), keyNames, inquiry.missed(rows));
        }
    }

    /** Gives the row the error that its state calls for, if any. */
    void decide(Inquiry inquiry, int row) {
        int state = inquiry.states()[row];
        if (state == Inquiry.MISS) {
            act(policies.onMiss(), Key.ON_MISS, MISS, "has no match for ", inquiry.incoming(), row);
        } else if (state < 0) {
            act(
                    state == Inquiry.NOT_PROBED ? policies.onUnmetBeforeProbe() : policies.onUnmet(),
                    policies.statedOnUnmet() == null ? Key.ON_MISS : Key.ON_UNMET,
                    UNMET,
                    "has its condition unmet for ",
                    inquiry.incoming(),
                    row);
        } else if (state > 1 && refusesMultiple()) {
            act(
                    policies.onMultiple() == OnMultiple.FAIL ? Action.FAIL : Action.REJECT,
                    Key.ON_MULTIPLE,
                    "multiple",
                    "has several matches for ",
                    inquiry.incoming(),
                    row);
        }
    }

    private void act(Action action, Key policy, String reason, String finding, Batch incoming, int row) {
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
                            () -> "lookup " + name + " " + finding + key(incoming, row) + ", and " + policy + " is "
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
