package io.keyhit.plan;

import io.keyhit.error.Wording;
import io.keyhit.expression.Expr;
import io.keyhit.job.Policies;
import io.keyhit.lookup.MissSample;
import io.keyhit.lookup.NearMisses;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Compared;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import io.keyhit.value.KeyDifference;
import io.keyhit.value.LooseKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Tells of the keys of one lookup that would have matched but for their spelling, once for each kind of difference. */
public final class NearMissWarnings {
    private final LookupPlan lookup;
    private final Reference reference;
    private final Set<KeyDifference> told = EnumSet.noneOf(KeyDifference.class);
    private final List<String> warnings = new ArrayList<>();

    private NearMissWarnings(LookupPlan lookup) {
        this.lookup = lookup;
        this.reference = lookup.reference();
    }

    /** After the last row. */
    public static List<String> of(LookupPlan lookup) {
        return new NearMissWarnings(lookup).upTo(Long.MAX_VALUE);
    }

    /** After a row has stopped the run. Threads may have gone past it, so only a miss that stopped it is told of. */
    public static List<String> ofFailure(LookupPlan lookup, long row) {
        boolean fails = lookup.reference().spec().policies().onMiss() == Policies.Action.FAIL;
        return fails ? new NearMissWarnings(lookup).upTo(row) : List.of();
    }

    private List<String> upTo(long lastRow) {
        for (Site site : reference.sites()) {
            List<MissSample.Miss> misses = new ArrayList<>(reference.counters().sampledMisses(site));
            misses.removeIf(miss -> miss.row() > lastRow);
            List<NearMisses.Pair> pairs = misses.isEmpty() ? new ArrayList<>() : look(site, misses);
            // An example with one difference is clearer than one with two.
            pairs.sort((one, other) ->
                    one.differences().size() - other.differences().size());
            for (NearMisses.Pair pair : pairs) {
                if (told.addAll(pair.differences())) {
                    warnings.add(warning(pair, site.access()));
                }
            }
        }
        return warnings;
    }

    private List<NearMisses.Pair> look(Site site, List<MissSample.Miss> misses) {
        try {
            return new SecondLook(reference, site, lookup.strategy(), misses).find();
        } catch (RuntimeException e) {
            // This is only advice. A bad row, a changed file or a refused query must not undo a run whose rows are
            // done.
            return new ArrayList<>();
        }
    }

    private String warning(NearMisses.Pair pair, Access access) {
        StringJoiner missed = new StringJoiner(", ");
        StringJoiner present = new StringJoiner(", ");
        Set<String> settings = new LinkedHashSet<>();
        for (Compared term : access.compared()) {
            if (term.isEquality() && term.type().isText()) {
                String own = pair.missed().get(term.index());
                String other = pair.present().get(term.index());
                missed.add((term.incoming() instanceof Expr.Name name ? name.name() + " = " : "") + Wording.spell(own));
                present.add(Wording.spell(other));
                for (KeyDifference difference : LooseKey.differences(own, other)) {
                    settings.add(difference.setting(term.referenced() instanceof Expr.Name name ? name.name() : ""));
                }
            }
        }
        StringJoiner differences = new StringJoiner(" and ");
        pair.differences().forEach(difference -> differences.add(difference.words()));
        return "lookup " + reference.name() + ": the key " + missed + " missed, and would have matched " + present
                + " in " + reference.table().name() + " but for " + differences + ". If they are the same key, use "
                + String.join(", and ", settings) + ".";
    }
}
