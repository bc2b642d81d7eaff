package io.keyhit.pushdown;

import io.keyhit.data.BooleanVector;
import io.keyhit.data.Type;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Relation;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Collation;
import java.util.ArrayList;
import java.util.List;

/**
 * Says conditions in SQL, whose logic of three values is Keyhit's.
 *
 * @param binder one in whose scope the columns that the database has are {@link Value}s
 */
public record Conditions(Binder binder, Idiom idiom) {
    private static final int MOST_OPERANDS = 500;

    /** A condition that can stand beside AND as it is. */
    public Sql of(Expr expr) {
        List<Expr> operands = expr.operands();
        if (operands.size() > MOST_OPERANDS) {
            throw new Obstacle("a condition has more than " + MOST_OPERANDS + " parts");
        }
        if (expr instanceof Expr.Operation operation) {
            switch (operation.operator()) {
                case NOT -> {
                    return of(operands.get(0)).between("(NOT (", "))");
                }
                case AND, OR -> {
                    return Sql.join(
                                    " " + operation.operator() + " ",
                                    operands.stream().map(this::of).toList())
                            .between("(", ")");
                }
                default -> {}
            }
        }
        Bound whole = binder.condition(expr);
        if (whole.constant() instanceof BooleanVector truth) {
            return Sql.of(truth.isNull(0) ? "1 = NULL" : truth.isTrue(0) ? "1 = 1" : "1 = 0");
        }
        if (expr instanceof Expr.Comparison comparison) {
            return comparison(comparison);
        }
        if (expr instanceof Expr.Operation operation) {
            switch (operation.operator()) {
                case BETWEEN -> {
                    List<Sql> sides = exact(operands, true);
                    return sides.get(0)
                            .between("(", " BETWEEN ")
                            .plus(Sql.join(" AND ", sides.subList(1, 3)))
                            .plus(")");
                }
                case IN -> {
                    List<Sql> sides = exact(operands, false);
                    return sides.get(0)
                            .plus(Sql.join(", ", sides.subList(1, sides.size())).between(" IN (", ")"));
                }
                case IS_NULL -> {
                    return isNull(operands.get(0));
                }
                default -> {}
            }
        }
        return idiom.exact(Value.of(whole), false).plus(" = TRUE");
    }

    private Sql comparison(Expr.Comparison comparison) {
        Relation relation = comparison.relation();
        List<Sql> sides = exact(comparison.operands(), relation.orders());
        Sql sql = Sql.join(
                switch (relation) {
                    case LESS -> " < ";
                    case EQUAL -> " = ";
                    case GREATER -> " > ";
                    case AT_MOST -> " <= ";
                    case NOT_EQUAL -> " <> ";
                    case AT_LEAST -> " >= ";
                },
                sides);
        return relation == Relation.EQUAL && binder.typing().collation().nullsEqual()
                ? sql.between("(", " OR (")
                        .plus(Sql.join(" IS NULL AND ", sides))
                        .plus(" IS NULL))")
                : sql;
    }

    public Sql isNull(Expr operand) {
        Bound bound = binder.bind(operand);
        requireUnchanged(bound.type());
        return idiom.exact(Value.of(bound), false).plus(" IS NULL");
    }

    private List<Sql> exact(List<Expr> operands, boolean ordered) {
        return comparable(operands, ordered).stream()
                .map(value -> idiom.exact(value, ordered))
                .toList();
    }

    /** Operands that the database compares with the first of them as Keyhit does. */
    public List<Value> comparable(List<Expr> operands, boolean ordered) {
        List<Bound> written = operands.stream().map(binder::bind).toList();
        List<Bound> typed = binder.typing().comparable(written, ordered);
        Type type = typed.get(0).type();
        requireUnchanged(type);
        List<Value> values = new ArrayList<>();
        for (Bound operand : written) {
            Type own = operand.type();
            boolean asItIs = own == type
                    || (type.isNumber() && (own.isNumber() || own == Type.UNTYPED))
                    || (type == Type.TIMESTAMP && own == Type.DATE);
            if (own == Type.UNTYPED && !asItIs && operand.constant() == null) {
                throw new Obstacle("column " + operand.column().name() + " has no type in its database");
            }
            Value value = Value.of(asItIs && operand.constant() == null ? operand : typed.get(values.size()));
            values.add(value);
            idiom.requireCompatible(values.get(0), value);
        }
        return values;
    }

    private void requireUnchanged(Type type) {
        Collation collation = binder.typing().collation();
        if (type.isText() && collation.changesText()) {
            throw new Obstacle("the database does not compare text as "
                    + (collation.ignoreCase() ? "ignore_case" : "trim") + " does");
        }
    }
}
