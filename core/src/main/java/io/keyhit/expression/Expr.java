package io.keyhit.expression;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A parsed expression. {@code at} is where it is shown in its {@link Code}. */
public sealed interface Expr {
    int at();

    default List<Expr> operands() {
        return List.of();
    }

    /** Which side of a lookup a name is said to be on. */
    enum Side {
        UNSAID,
        INCOMING,
        REFERENCE
    }

    enum Operator {
        NOT,
        NEGATE,
        AND,
        OR,
        CONCATENATE,
        BETWEEN,
        IN,
        IS_NULL
    }

    record Literal(Type type, String text, int at) implements Expr {}

    record Name(Side side, String name, int at) implements Expr {}

    record Parameter(String name, int at) implements Expr {}

    /** {@code COUNT(*)} has no operands. */
    record Call(String function, List<Expr> operands, int at) implements Expr {}

    record LookupCall(String lookup, @Nullable String column, List<Expr> operands, int at) implements Expr {}

    record Operation(Operator operator, List<Expr> operands, int at) implements Expr {}

    record Comparison(Relation relation, Expr left, Expr right, int at) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(left, right);
        }
    }

    /**
     * Operands with one of {@code + - * / %} between each two, applied from the left. A long sum is not a deep tree.
     */
    record Arithmetic(List<Expr> operands, String operators, int at) implements Expr {}

    /** The parts that are joined by AND. */
    default List<Expr> conjuncts() {
        if (!(this instanceof Operation operation) || operation.operator() != Operator.AND) {
            return List.of(this);
        }
        List<Expr> parts = new ArrayList<>();
        for (Expr operand : operands()) {
            parts.addAll(operand.conjuncts());
        }
        return List.copyOf(parts);
    }

    /** Adds the names in this expression, from left to right. */
    default void addNames(List<Name> names) {
        if (this instanceof Name name) {
            names.add(name);
        }
        for (Expr operand : operands()) {
            operand.addNames(names);
        }
    }

    /**
     * A form that is equal for expressions that differ only in spacing, letter case, brackets and prefixes of sides.
     */
    default String signature() {
        StringJoiner signature = new StringJoiner(",", head() + "(", ")");
        for (Expr operand : operands()) {
            signature.add(operand.signature());
        }
        return signature.toString();
    }

    private String head() {
        if (this instanceof Literal literal) {
            return literal.type().name() + literal.text().length() + "'" + literal.text();
        } else if (this instanceof Name name) {
            return name.name().length() + "\"" + Names.key(name.name());
        } else if (this instanceof Parameter parameter) {
            return "$$" + Names.key(parameter.name());
        } else if (this instanceof Call call) {
            return Names.key(call.function());
        } else if (this instanceof LookupCall call) {
            return ":" + Names.key(call.lookup() + "." + call.column());
        } else if (this instanceof Operation operation) {
            return operation.operator().name();
        }
        return this instanceof Comparison comparison ? comparison.relation().name() : ((Arithmetic) this).operators();
    }
}
