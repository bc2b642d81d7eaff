package io.keyhit.plan.bind;

import io.keyhit.data.Names;
import io.keyhit.expression.Expr;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.strategy.KeyQuery;
import io.keyhit.table.jdbc.Comparand;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Collation;
import io.keyhit.value.LateCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One way in which a reference is compared, shared by all uses of its lookup that compare it so.
 */
public final class Access {
    private final String signature;
    private final List<LateCheck> lateChecks;
    private final ReferenceTerms terms;
    private final List<Compared> compared;
    private final List<Sql> filters;
    private final String description;
    private List<Integer> tieBreakers = List.of();

    /**
     * Describes one.
     *
     * @param signature its terms and their types
     * @param lateChecks those of the reference's keys and bounds after its sample
     * @param terms with no order of matches but that of {@code order_by}
     * @param filters what a database can apply of the terms that hold constants
     * @param description how the terms are used, for the plan
     */
    Access(
            String signature,
            List<LateCheck> lateChecks,
            ReferenceTerms terms,
            List<Compared> compared,
            List<Sql> filters,
            String description) {
        this.signature = signature;
        this.lateChecks = lateChecks;
        this.terms = terms;
        this.compared = compared;
        this.filters = filters;
        this.description = description;
    }

    public String signature() {
        return signature;
    }

    /** Its signature with those of its late checks, which together tell it from all others. */
    public String checkedSignature() {
        StringBuilder whole = new StringBuilder(signature);
        for (LateCheck check : lateChecks) {
            whole.append(" checked ").append(check.signature());
        }
        return whole.toString();
    }

    public List<LateCheck> lateChecks() {
        return lateChecks;
    }

    /** The columns that order what {@code order_by} and a query's ORDER BY leave equal, once all uses are bound. */
    public List<Integer> tieBreakers() {
        return tieBreakers;
    }

    void breakTiesBy(List<Integer> columns) {
        tieBreakers = columns;
    }

    public ReferenceTerms terms() {
        return terms;
    }

    public List<Compared> compared() {
        return compared;
    }

    /** The {@link Names#key}s of the incoming names in its equalities. */
    public Set<String> incomingKeyNames() {
        List<Expr.Name> names = new ArrayList<>();
        compared.stream()
                .filter(Compared::isEquality)
                .forEach(term -> term.incoming().addNames(names));
        return names.stream().map(name -> Names.key(name.name())).collect(Collectors.toSet());
    }

    public List<Sql> filters() {
        return filters;
    }

    public String description() {
        return description;
    }

    KeyQuery keyQuery(JdbcTable table, Collation collation) {
        List<KeyQuery.Equal> equals = new ArrayList<>();
        List<KeyQuery.Bounded> bounds = new ArrayList<>();
        for (Compared term : compared) {
            int position = term.column(table.schema());
            Comparand column =
                    position < 0 ? null : Comparand.of(table, position, term.type(), collation, !term.isEquality());
            if (column != null && term.isEquality()) {
                equals.add(new KeyQuery.Equal(column, term.index()));
            } else if (column != null) {
                bounds.add(new KeyQuery.Bounded(
                        column, term.index(), term.relation().isBelow(), term.open()));
            }
        }
        return new KeyQuery(table, equals, bounds, collation.nullsEqual());
    }

    public boolean hasKeys() {
        return !terms.terms().keys().isEmpty();
    }
}
