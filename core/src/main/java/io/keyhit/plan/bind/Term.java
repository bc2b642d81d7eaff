package io.keyhit.plan.bind;

import io.keyhit.expression.Expr;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Relation;
import io.keyhit.job.Code;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the conditions that {@code match} or {@code condition} joins by AND.
 *
 * @param ofBetween whether it is one half of a BETWEEN
 */
public record Term(Expr expr, Code code, boolean ofBetween) {
    /** The terms of an item of {@code match}, with bare names and BETWEEN written out as comparisons. */
    static List<Term> ofMatch(Code code, Schema reference) {
        String whole = code.text().strip();
        boolean isName = reference.has(whole) && !whole.equalsIgnoreCase("TRUE");
        List<Term> terms = new ArrayList<>();
        for (Expr part : isName
                ? List.<Expr>of(new Expr.Name(Expr.Side.UNSAID, whole, 0))
                : Parser.parse(code).conjuncts()) {
            if (part instanceof Expr.Name name && name.side() == Expr.Side.UNSAID) {
                Expr incoming = new Expr.Name(Expr.Side.INCOMING, name.name(), name.at());
                Expr referenced = new Expr.Name(Expr.Side.REFERENCE, name.name(), name.at());
                terms.add(new Term(new Expr.Comparison(Relation.EQUAL, incoming, referenced, name.at()), code, false));
            } else if (part instanceof Expr.Operation between && between.operator() == Expr.Operator.BETWEEN) {
                List<Expr> operands = between.operands();
                terms.add(new Term(
                        new Expr.Comparison(Relation.AT_LEAST, operands.get(0), operands.get(1), part.at()),
                        code,
                        true));
                terms.add(new Term(
                        new Expr.Comparison(Relation.AT_MOST, operands.get(0), operands.get(2), part.at()),
                        code,
                        true));
            } else {
                terms.add(new Term(part, code, false));
            }
        }
        return terms;
    }

    public List<Expr.Name> names() {
        List<Expr.Name> names = new ArrayList<>();
        expr.addNames(names);
        return names;
    }
}
