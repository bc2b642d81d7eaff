package io.keyhit.run;

import io.keyhit.error.Messages;
import io.keyhit.error.Wording;
import io.keyhit.lookup.LookupCounters;
import io.keyhit.plan.LookupPlan;
import io.keyhit.plan.NearMissWarnings;
import io.keyhit.plan.Plan;
import io.keyhit.step.RowFailure;
import java.util.HashSet;
import java.util.Set;

/** What a run warns of, each when it is first known. */
public final class Warnings {
    private final Plan plan;
    private final Messages messages;
    private final Set<LookupPlan> seenForRows = new HashSet<>();

    Warnings(Plan plan, Messages messages) {
        this.plan = plan;
        this.messages = messages;
    }

    void afterPlanning() {
        for (LookupPlan lookup : plan.lookups()) {
            if (lookup.ignoresItsRows()) {
                messages.warning("lookup " + lookup.name() + ": match names no column of "
                        + lookup.table().name() + ", so a row matches all of it or none.");
            }
        }
        for (String name : plan.unusedLookups()) {
            messages.warning("lookup " + name + " is not used: no step names it and no expression calls it.");
        }
        plan.misnamedFiles().forEach(messages::warning);
    }

    /** What has no cache shows that it is empty only after the last probe. */
    void afterLoading() {
        for (LookupPlan lookup : plan.lookups()) {
            if (lookup.cacheState() != LookupPlan.CacheState.NONE) {
                ofEmptyReference(lookup);
            }
        }
    }

    void afterLastProbe() {
        for (LookupPlan lookup : plan.lookups()) {
            ofEmptyReference(lookup);
        }
        for (LookupPlan lookup : plan.lookups()) {
            LookupCounters counters = lookup.counters();
            if (counters.several() > 0) {
                messages.warning(ofSeveral(lookup.name(), counters.several(), counters.severalExample()));
            }
            if (counters.hasMissedText()) {
                NearMissWarnings.of(lookup).forEach(messages::warning);
            }
        }
    }

    /** What is said of the rows that had several matches, where the job leaves the choice unsaid. */
    public static String ofSeveral(String lookup, long rows, String example) {
        return "lookup " + lookup + ": " + Wording.count(rows, "row") + " had several matches, such as " + example
                + ", and took the first. Say which is meant with on_multiple or order_by.";
    }

    void after(RowFailure failure) {
        for (LookupPlan lookup : plan.lookups()) {
            NearMissWarnings.ofFailure(lookup, failure.rowNumber()).forEach(messages::warning);
        }
    }

    private void ofEmptyReference(LookupPlan lookup) {
        if (seenForRows.add(lookup) && !lookup.isDynamic() && lookup.isEmpty()) {
            messages.warning("lookup " + lookup.name() + ": its reference, "
                    + lookup.table().name() + ", is empty, so no row can match.");
        }
    }
}
