package io.keyhit.plan.bind;

import io.keyhit.data.Type;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Relation;
import io.keyhit.value.Schema;

/**
 * A term that the index answers: {@code referenced relation incoming}.
 *
 * @param type what the two are compared as
 * @param index its place among the keys, or among the bounds
 * @param open whether a NULL on the reference's side meets it
 */
public record Compared(Expr referenced, Relation relation, Expr incoming, Type type, int index, boolean open) {
    /** The position of the reference's column, if that side is no more than one; else -1. */
    public int column(Schema reference) {
        return referenced instanceof Expr.Name name ? reference.indexOf(name.name()) : -1;
    }

    public boolean isEquality() {
        return relation == Relation.EQUAL;
    }
}
