package io.keyhit.plan;

import static java.util.Objects.requireNonNull;

import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.Policies;
import io.keyhit.job.Text;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Returned;
import io.keyhit.plan.bind.Access;
import io.keyhit.plan.bind.ColumnLists;
import io.keyhit.plan.bind.Compared;
import io.keyhit.plan.bind.Context;
import io.keyhit.plan.bind.MatchOrder;
import io.keyhit.plan.bind.Reference;
import io.keyhit.plan.bind.Sides;
import io.keyhit.plan.bind.Site;
import io.keyhit.plan.bind.Term;
import io.keyhit.pushdown.Clauses;
import io.keyhit.pushdown.Conditions;
import io.keyhit.pushdown.Join;
import io.keyhit.pushdown.JoinedStep;
import io.keyhit.pushdown.Link;
import io.keyhit.pushdown.Match;
import io.keyhit.pushdown.Obstacle;
import io.keyhit.pushdown.Side;
import io.keyhit.pushdown.Value;
import io.keyhit.table.OrderItem;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds one use of a lookup to the join: its terms, its condition, the order of its matches and its policies. */
final class PushedUse {
    private final Reference reference;
    private final LookupSpec spec;
    private final Lookup lookup;
    private final Access access;
    private final Join join;
    private final Context context;
    private final Side side;
    private final SqlScope scope;
    private final Match match;
    private final List<Unbounded> unbounded = new ArrayList<>();

    /** A query that finds the reference rows that have neither bound of a range, and what to say of one. */
    record Unbounded(Sql query, String complaint) {}

    PushedUse(Reference reference, Lookup lookup, Map<String, Bound> incoming, Join join, Context context) {
        this.reference = reference;
        this.spec = reference.spec();
        this.lookup = lookup;
        this.access = ((Site) lookup.matcher()).access();
        this.join = join;
        this.context = context;
        this.side = join.reference(requireNonNull(reference.database()));
        this.scope = new SqlScope(incoming, SqlScope.columnsOf(side, reference.schema()));
        this.match = new Match(side, spec.collation().nullsEqual());
    }

    JoinedStep.Use add() {
        Code filter = spec.reference().filter();
        if (filter != null) {
            Scope own = new SqlScope(scope.reference(), Map.of());
            match.filters()
                    .add(new Conditions(new Binder(context.typing(filter, ""), own), join.idiom())
                            .of(Parser.parse(filter)));
        }
        addTerms();

        Match full = match.copy();
        List<Sql> precondition = new ArrayList<>();
        Code condition = spec.condition();
        if (condition != null) {
            Conditions conditions = new Conditions(new Binder(context.typing(condition, ""), scope), join.idiom());
            for (Expr part : Parser.parse(condition).conjuncts()) {
                Sql sql = conditions.of(part);
                place(part, sql, full);
                if ((scope.sidesOf(part) & Sides.REFERENCE) == 0) {
                    precondition.add(sql);
                }
            }
        }
        Link.Take take = lookup.multipliesRows()
                ? Link.Take.ALL
                : spec.warnsOfMultiple() ? Link.Take.ONE_AND_COUNT : Link.Take.ONE;
        // Only a join without the condition tells a miss from a row whose matches all fail it.
        boolean testsMatches = condition != null && (scope.sidesOf(Parser.parse(condition)) & Sides.REFERENCE) != 0;
        Link matched = testsMatches && treatsUnmetApart() ? join.add(match, List.of(), Link.Take.ONE) : null;
        Link link = join.add(full, order(), take);
        return new JoinedStep.Use(
                lookup, link, returned(link), kept(link, matched == null ? link : matched, precondition));
    }

    List<Unbounded> unbounded() {
        return unbounded;
    }

    private void addTerms() {
        List<Term> bounding = new ArrayList<>();
        for (Term term : reference.terms()) {
            Compared compared = compared(term);
            if (compared == null) {
                place(term.expr(), conditions(term).of(term.expr()), match);
            } else if (compared.isEquality()) {
                List<Value> sides =
                        conditions(term).comparable(List.of(compared.incoming(), compared.referenced()), false);
                match.keys().add(new Match.Key(sides.get(1), sides.get(0)));
            } else {
                bounding.add(term);
            }
        }
        // A row without bounds stops the run whatever the bounds would have let through, so they come last.
        for (ReferenceTerms.OpenRange range : access.terms().openRanges()) {
            if (range.needsOne()) {
                unbounded.add(
                        new Unbounded(match.matchable(lacking(range, bounding), join.idiom()), range.complaint()));
            }
        }
        for (Term term : bounding) {
            Compared bound = requireNonNull(compared(term));
            Conditions conditions = conditions(term);
            Sql sql = conditions.of(term.expr());
            if (bound.open()) {
                sql = sql.between("(", " OR ")
                        .plus(conditions.isNull(bound.referenced()))
                        .plus(conditions.isNull(bound.incoming()).between(") AND NOT (", ")"));
            }
            place(term.expr(), sql, match);
        }
    }

    private List<Sql> lacking(ReferenceTerms.OpenRange range, List<Term> bounding) {
        List<Sql> nulls = new ArrayList<>();
        for (Term term : bounding) {
            Compared bound = requireNonNull(compared(term));
            if (bound.index() >= range.from() && bound.index() < range.to()) {
                nulls.add(conditions(term).isNull(bound.referenced()));
            }
        }
        return nulls;
    }

    /** What the index would make of a term, or null if it is only tested. */
    @SuppressWarnings("ReferenceEquality") // Two terms may be spelled alike.
    private @Nullable Compared compared(Term term) {
        for (Compared compared : access.compared()) {
            if (term.expr() instanceof Expr.Comparison comparison
                    && ((comparison.left() == compared.referenced()
                                    && comparison.right() == compared.incoming()
                                    && comparison.relation() == compared.relation())
                            || (comparison.right() == compared.referenced()
                                    && comparison.left() == compared.incoming()
                                    && comparison.relation().reversed() == compared.relation()))) {
                return compared;
            }
        }
        return null;
    }

    private Conditions conditions(Term term) {
        return new Conditions(new Binder(context.matchTyping(term.code(), spec.collation()), scope), join.idiom());
    }

    private void place(Expr expr, Sql sql, Match in) {
        int sides = scope.sidesOf(expr);
        (sides == Sides.BOTH ? in.paired() : sides == Sides.REFERENCE ? in.filters() : in.preconditions()).add(sql);
    }

    /** As {@code MatchOrder} has it, and backwards for the last match. */
    private List<Match.Ordering> order() {
        Policies.OnMultiple onMultiple = spec.policies().onMultiple();
        if (!onMultiple.observesOrder()) {
            return List.of();
        }
        List<Match.Ordering> columns = new ArrayList<>();
        for (Text item : spec.orderBy()) {
            ColumnLists.Ordered column = ColumnLists.ordered(
                    item, reference.schema(), reference.scope().owner());
            columns.add(
                    new Match.Ordering(column.position(), column.descending(), spec.nullsLow() != column.descending()));
        }
        for (OrderItem item :
                requireNonNull(requireNonNull(reference.database()).relation().orderItems())) {
            boolean nullsFirst = Objects.requireNonNullElse(item.nullsFirst(), spec.nullsLow() != item.descending());
            columns.add(new Match.Ordering(item.column(), item.descending(), nullsFirst));
        }
        for (int position : new MatchOrder(reference).tieBreakers(access)) {
            columns.add(new Match.Ordering(position, false, spec.nullsLow()));
        }
        boolean last = onMultiple == Policies.OnMultiple.LAST;
        Map<Integer, Match.Ordering> order = new LinkedHashMap<>();
        for (Match.Ordering column : columns) {
            requirePlain(column.position());
            order.putIfAbsent(
                    column.position(),
                    new Match.Ordering(column.position(), column.descending() != last, column.nullsFirst() != last));
        }
        return List.copyOf(order.values());
    }

    private void requirePlain(int position) {
        Column column = reference.schema().column(position);
        if (!side.isPlain(position, column.type())) {
            throw new Obstacle("types gives column " + column.name() + " another type than the database does");
        }
    }

    private List<Value.@Nullable Stored> returned(Link link) {
        List<Value.@Nullable Stored> columns = new ArrayList<>();
        for (Returned column : lookup.returned()) {
            boolean used = reference.stored().has(column.position());
            if (used) {
                requirePlain(column.position());
            }
            columns.add(used ? link.bring(column.position()) : null);
        }
        return columns;
    }

    private boolean treatsUnmetApart() {
        return spec.condition() != null
                && spec.policies().onMiss() != spec.policies().onUnmet();
    }

    /** The condition that a row goes on, or null if all do. */
    private @Nullable Sql kept(Link link, Link matched, List<Sql> precondition) {
        boolean keepsMisses = spec.policies().onMiss() == Policies.Action.CONTINUE;
        if (!treatsUnmetApart()) {
            if (keepsMisses) {
                return null;
            }
            boolean keepsUnprobed =
                    !precondition.isEmpty() && spec.policies().onUnmetBeforeProbe() == Policies.Action.CONTINUE;
            return keepsUnprobed
                    ? Clauses.flag(Clauses.all(precondition)).between("(" + link.isHit() + " OR ", " = 0)")
                    : Sql.of(link.isHit());
        }
        Sql miss = Clauses.flag(Clauses.all(precondition).plus(" AND NOT (" + matched.isHit() + ")"));
        return miss.between("(" + link.isHit() + " OR ", keepsMisses ? " = 1)" : " = 0)");
    }
}
