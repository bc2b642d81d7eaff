package io.keyhit.plan;

import io.keyhit.data.Batch;
import io.keyhit.error.Wording;
import io.keyhit.expression.Expr;
import io.keyhit.lookup.Probes;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.Compared;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One way in which a lookup compares its reference, for those who study its keys. */
public final class Way {
    /** Two of the reference's bounds, by their positions, that hold one incoming value between them. */
    public record Range(int lower, int upper, boolean inclusive) {}

    private final Access access;
    private final Reference reference;

    Way(Access access, Reference reference) {
        this.access = access;
        this.reference = reference;
    }

    /** What the reference's side of each equality is called. */
    public List<String> keyNames() {
        return names(true);
    }

    /** What the reference's side of each inequality is called. */
    public List<String> boundNames() {
        return names(false);
    }

    private List<String> names(boolean ofEqualities) {
        return access.compared().stream()
                .filter(term -> term.isEquality() == ofEqualities)
                .map(term -> name(term.referenced()))
                .toList();
    }

    private String name(Expr value) {
        List<Expr.Name> names = new ArrayList<>();
        value.addNames(names);
        String columns =
                Wording.list(names.stream().map(Expr.Name::name).distinct().toList());
        return value instanceof Expr.Name ? columns : "an expression of " + columns;
    }

    public List<Range> ranges() {
        Map<String, Range> ranges = new LinkedHashMap<>();
        for (Compared lower : access.compared()) {
            for (Compared upper : access.compared()) {
                if (lower.relation().isBelow()
                        && upper.relation().holds(1)
                        && lower.incoming().signature().equals(upper.incoming().signature())) {
                    ranges.putIfAbsent(
                            lower.incoming().signature(),
                            new Range(
                                    lower.index(),
                                    upper.index(),
                                    lower.relation().holds(0)
                                            && upper.relation().holds(0)));
                }
            }
        }
        return List.copyOf(ranges.values());
    }

    public boolean nullsEqual() {
        return reference.spec().collation().nullsEqual();
    }

    /** The keys and bounds of those rows of a batch of the reference that some incoming row could match. */
    public Probes keyed(Batch batch) {
        return access.terms().keyed(batch);
    }

    /** From now on shows the probes of every use to a watcher, on any thread; or, for null, to nobody. */
    public void watch(@Nullable Consumer<Probes> watcher) {
        sites().forEach(site -> site.watch(watcher));
    }

    /** The reference's side of {@code blocking_key}, or null if the lookup has none. */
    public @Nullable ReferenceTerms blockingKey() {
        Access blocking = sites().get(0).blocking();
        return blocking == null ? null : blocking.terms();
    }

    private List<Site> sites() {
        return reference.sites().stream()
                .filter(site -> site.access().equals(access))
                .toList();
    }
}
