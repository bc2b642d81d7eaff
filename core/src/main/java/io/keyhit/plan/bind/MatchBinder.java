package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.error.Wording;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Logic;
import io.keyhit.expression.Relation;
import io.keyhit.expression.Typing;
import io.keyhit.index.IndexShape;
import io.keyhit.index.KeyPart;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.LookupSpec.NullBounds;
import io.keyhit.job.Policies;
import io.keyhit.job.Text;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.Terms;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Column;
import io.keyhit.value.Inference;
import io.keyhit.value.LateCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the terms of a {@code match} by where each is cheapest to apply. One that names a single side filters that
 * side. An equality or inequality between the two sides goes into the index. The rest are tested pair by pair.
 */
final class MatchBinder {
    /** {@code referenced relation incoming}. */
    private record Comparison(Expr referenced, Relation relation, Expr incoming, Term term) {}

    private final Reference reference;
    private final LookupSpec spec;
    private final Sides sides;
    private final Context context;

    private final List<Term> incomingOnly = new ArrayList<>();
    private final List<Term> referenceOnly = new ArrayList<>();
    private final List<Term> paired = new ArrayList<>();

    private final List<Evaluator> incomingKeys = new ArrayList<>();
    private final List<Evaluator> referenceKeys = new ArrayList<>();
    private final List<Evaluator> incomingBounds = new ArrayList<>();
    private final List<Evaluator> referenceBounds = new ArrayList<>();
    private final List<IndexShape.Inequality> inequalities = new ArrayList<>();
    private final List<ReferenceTerms.OpenRange> openRanges = new ArrayList<>();

    /** The bounds that are columns read as numbers or times, by name and type. */
    private final Map<String, Evaluator> parsedBounds = new HashMap<>();

    private final List<@Nullable Column> keyColumns = new ArrayList<>();
    private final List<Compared> compared = new ArrayList<>();
    /** What a database can apply of the terms that hold constants. */
    private final List<Sql> filters = new ArrayList<>();

    private final StringBuilder signature = new StringBuilder();
    private final List<LateCheck> lateChecks = new ArrayList<>();
    private final StringBuilder plan = new StringBuilder();

    MatchBinder(Reference reference, List<Term> terms, Sides sides, Context context) {
        this.reference = reference;
        this.spec = reference.spec();
        this.sides = sides;
        this.context = context;
        Map<String, List<Comparison>> byIncomingValue = new LinkedHashMap<>();
        for (Term term : terms) {
            Comparison comparison = indexable(term);
            if (comparison == null) {
                addUnindexed(term);
            } else if (comparison.relation() == Relation.EQUAL) {
                addKey(comparison);
            } else {
                String value = comparison.incoming().signature();
                byIncomingValue.putIfAbsent(value, new ArrayList<>());
                requireNonNull(byIncomingValue.get(value)).add(comparison);
            }
        }
        // The index does best on its first two inequalities, so a whole range goes before lone bounds.
        for (boolean ranges : new boolean[] {true, false}) {
            for (List<Comparison> bounds : byIncomingValue.values()) {
                if (isRange(bounds) == ranges) {
                    addBounds(bounds, ranges);
                }
            }
        }
    }

    private @Nullable Comparison indexable(Term term) {
        if (!(term.expr() instanceof Expr.Comparison comparison) || comparison.relation() == Relation.NOT_EQUAL) {
            return null;
        }
        int left = sides.of(comparison.left(), term.code());
        int right = sides.of(comparison.right(), term.code());
        if (left == Sides.REFERENCE && isIncoming(comparison.right(), right, term)) {
            return new Comparison(comparison.left(), comparison.relation(), comparison.right(), term);
        }
        return right == Sides.REFERENCE && isIncoming(comparison.left(), left, term)
                ? new Comparison(comparison.right(), comparison.relation().reversed(), comparison.left(), term)
                : null;
    }

    /** A constant may turn out to be held between two bounds, as in {@code SYSDATE BETWEEN starts AND ends}. */
    private static boolean isIncoming(Expr value, int valueSides, Term term) {
        boolean mayBeInRange = ((Expr.Comparison) term.expr()).relation().orders()
                && (term.ofBetween() || !(value instanceof Expr.Literal));
        return valueSides == Sides.INCOMING || (valueSides == 0 && mayBeInRange);
    }

    private static boolean isRange(List<Comparison> bounds) {
        for (Comparison lower : bounds) {
            for (Comparison upper : bounds) {
                if (lower.relation().isBelow()
                        && !upper.relation().isBelow()
                        && !lower.referenced()
                                .signature()
                                .equals(upper.referenced().signature())) {
                    return true;
                }
            }
        }
        return false;
    }

    private void addUnindexed(Term term) {
        int named = sides.of(term.expr(), term.code());
        (named == Sides.BOTH ? paired : named == Sides.REFERENCE ? referenceOnly : incomingOnly).add(term);
        if (named == Sides.REFERENCE) {
            signature.append(" where ").append(term.expr().signature());
            ConstantFilters constants = constantFilters(term);
            filters.addAll(constants == null ? List.of() : constants.of(term.expr()));
        }
    }

    private @Nullable ConstantFilters constantFilters(Term term) {
        JdbcTable table = reference.database();
        return table == null
                ? null
                : new ConstantFilters(
                        table,
                        reference.schema(),
                        context.matchTyping(term.code(), spec.collation()),
                        sides.scope(Sides.REFERENCE));
    }

    private void addKey(Comparison key) {
        List<Bound> operands = comparable(List.of(key), false);
        keyColumns.add(
                key.incoming() instanceof Expr.Name
                        ? binder(key.term().code(), Sides.INCOMING)
                                .bind(key.incoming())
                                .column()
                        : null);
        incomingKeys.add(operands.get(0).evaluator());
        referenceKeys.add(operands.get(1).evaluator());
        note("equality", key, operands.get(1), referenceKeys.size() - 1, false);
    }

    private void addBounds(List<Comparison> bounds, boolean range) {
        if (!range && sides.of(bounds.get(0).incoming(), bounds.get(0).term().code()) == 0) {
            for (Comparison bound : bounds) {
                addUnindexed(bound.term());
            }
            return;
        }
        List<Comparison> ordered = new ArrayList<>();
        for (Comparison bound : bounds) {
            ordered.add(bound.relation().isBelow() ? 0 : ordered.size(), bound);
        }
        List<Bound> operands = comparable(ordered, true);
        int first = inequalities.size();
        boolean open = range && spec.nullBounds() != NullBounds.NEVER;
        StringJoiner columns = new StringJoiner(" and ");
        for (int i = 0; i < ordered.size(); i++) {
            Comparison bound = ordered.get(i);
            incomingBounds.add(operands.get(0).evaluator());
            referenceBounds.add(operands.get(i + 1).evaluator());
            inequalities.add(new IndexShape.Inequality(
                    bound.relation().isBelow(), !bound.relation().holds(0)));
            columns.add(operands.get(i + 1).column().name());
            if (bound.referenced() instanceof Expr.Name name
                    && !operands.get(i + 1).type().isText()) {
                parsedBounds.put(
                        Names.key(name.name()) + " " + operands.get(i + 1).type(),
                        operands.get(i + 1).evaluator());
            }
            note(
                    bound.relation().isBelow() ? "lower bound" : "upper bound",
                    bound,
                    operands.get(i + 1),
                    first + i,
                    open);
            // A cache that lasts serves other values of the constant too.
            ConstantFilters constants =
                    operands.get(0).constant() == null || spec.persist() != null ? null : constantFilters(bound.term());
            filters.addAll(
                    constants == null
                            ? List.of()
                            : constants.comparing(bound.referenced(), bound.relation(), bound.incoming(), open));
        }
        if (open) {
            openRanges.add(new ReferenceTerms.OpenRange(
                    first, inequalities.size(), spec.nullBounds() == NullBounds.UNSAID, columns + " are NULL"));
        }
    }

    /** The incoming value that the comparisons share, then each one's reference value, all in one type. */
    private List<Bound> comparable(List<Comparison> comparisons, boolean ordered) {
        Code code = comparisons.get(0).term().code();
        List<Bound> operands = new ArrayList<>(
                List.of(binder(code, Sides.INCOMING).bind(comparisons.get(0).incoming())));
        for (Comparison comparison : comparisons) {
            Bound value = binder(comparison.term().code(), Sides.REFERENCE).bind(comparison.referenced());
            operands.add(value.shownAt(
                    comparison.term().code().text().equals(code.text())
                            ? value.at()
                            : operands.get(0).at()));
        }
        List<Bound> typed = context.matchTyping(code, spec.collation()).comparable(operands, ordered);
        for (int i = 1; i < typed.size(); i++) {
            noteLateCheck(operands.get(i), Typing.lateCheck(typed.get(i)));
        }
        return typed;
    }

    /**
     * A cache that was built without a check would hide the values that it is for. A dynamic one is left out of this: it is
     * saved under the recipe that it was loaded by, although its reference may have outgrown its sample since.
     */
    private void noteLateCheck(Bound referenced, @Nullable LateCheck check) {
        if (check != null
                && spec.dynamic() == null
                && !Inference.areWhole(referenced.column().samples())) {
            lateChecks.add(check);
        }
    }

    private void note(String role, Comparison comparison, Bound referenced, int index, boolean open) {
        Type type = referenced.type().isNumber() ? Type.NUMBER : referenced.type();
        compared.add(
                new Compared(comparison.referenced(), comparison.relation(), comparison.incoming(), type, index, open));
        signature
                .append(' ')
                .append(comparison.referenced().signature())
                .append(comparison.relation())
                .append(type);
        plan.append("; ")
                .append(role)
                .append(" on ")
                .append(referenced.column().name())
                .append(" as ")
                .append(type.description());
    }

    private Binder binder(Code code, int side) {
        return new Binder(context.matchTyping(code, spec.collation()), sides.scope(side));
    }

    private @Nullable Evaluator all(List<Term> terms, int side) {
        List<Evaluator> conditions = new ArrayList<>();
        for (Term term : terms) {
            conditions.add(binder(term.code(), side).condition(term.expr()).evaluator());
        }
        return conditions.isEmpty() ? null : Logic.all(conditions);
    }

    Terms incomingTerms() {
        return new Terms(all(incomingOnly, Sides.INCOMING), incomingKeys, incomingBounds);
    }

    @Nullable
    Evaluator pairedTerms() {
        return all(paired, Sides.BOTH);
    }

    /** The use that has these terms, and perhaps a blocking key. It shares the access of any other that compares the reference alike. */
    Site site(@Nullable MatchBinder blocking) {
        Site site = new Site(
                reference.access(access()),
                blocking == null ? null : blocking.access(),
                blocking == null ? List.of() : blocking.incomingKeys,
                keyColumns);
        reference.sites().add(site);
        return site;
    }

    /** Binds a lookup's {@code blocking_key}, or returns null if it has none. */
    static @Nullable MatchBinder ofBlockingKey(Reference reference, Sides sides, Context context) {
        List<Term> terms = new ArrayList<>();
        for (Code code : reference.spec().blockingKey()) {
            terms.addAll(Term.ofMatch(code, reference.schema()));
        }
        MatchBinder binder = terms.isEmpty() ? null : new MatchBinder(reference, terms, sides, context);
        if (binder != null && binder.incomingKeys.size() < terms.size()) {
            throw terms.get(0)
                    .code()
                    .place()
                    .mistake(
                            "blocking_key takes equality terms between the two sides, as in SUBSTR(in.zip, 1, 3) = ref.area.");
        }
        return binder;
    }

    private Access access() {
        List<Evaluator> order = new ArrayList<>();
        List<KeyPart> parts = new ArrayList<>();
        for (Text item : spec.orderBy()) {
            ColumnLists.Ordered column = ColumnLists.ordered(
                    item, reference.schema(), reference.scope().owner());
            Bound value = context.ordered(reference.schema(), column.position(), item);
            order.add(parsedBounds.getOrDefault(
                    Names.key(value.column().name()) + " " + value.type(), value.evaluator()));
            parts.add(new KeyPart(column.descending(), spec.nullsLow() != column.descending()));
        }
        Terms terms = new Terms(all(referenceOnly, Sides.REFERENCE), referenceKeys, referenceBounds);
        IndexShape shape =
                new IndexShape(inequalities, parts, spec.policies().onMultiple() == Policies.OnMultiple.LAST);
        String rest =
                paired.isEmpty() ? "" : "; " + Wording.count(paired.size(), "term") + " tested for each candidate";
        return new Access(
                signature.toString(),
                lateChecks,
                new ReferenceTerms(
                        terms, order, shape, openRanges, spec.collation().nullsEqual()),
                compared,
                filters,
                plan + rest);
    }
}
