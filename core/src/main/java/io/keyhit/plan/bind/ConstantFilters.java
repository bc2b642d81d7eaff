package io.keyhit.plan.bind;

import io.keyhit.data.Vector;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Relation;
import io.keyhit.expression.Scope;
import io.keyhit.expression.Typing;
import io.keyhit.table.jdbc.Comparand;
import io.keyhit.table.jdbc.JdbcTable;
import io.keyhit.table.jdbc.Sql;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns conditions that compare a database's column with constants into SQL, so that fewer rows are fetched. The rows that
 * come are still tested by Keyhit.
 *
 * @param schema the table's columns, with their declared types
 */
record ConstantFilters(JdbcTable table, Schema schema, Typing typing, Scope scope) {
    /** Conditions that every row meets for which {@code condition} is true; perhaps none. */
    List<Sql> of(Expr condition) {
        List<Sql> filters = new ArrayList<>();
        for (Expr part : condition.conjuncts()) {
            List<Expr> operands = part.operands();
            if (part instanceof Expr.Comparison comparison) {
                filters.addAll(comparing(comparison.left(), comparison.relation(), comparison.right(), false));
                filters.addAll(
                        comparing(comparison.right(), comparison.relation().reversed(), comparison.left(), false));
            } else if (part instanceof Expr.Operation operation) {
                switch (operation.operator()) {
                    case BETWEEN -> {
                        filters.addAll(comparing(operands.get(0), Relation.AT_LEAST, operands.get(1), false));
                        filters.addAll(comparing(operands.get(0), Relation.AT_MOST, operands.get(2), false));
                    }
                    case IN -> filters.addAll(filter(operands, Relation.EQUAL, false));
                    case IS_NULL -> filters.addAll(isNull(operands.get(0)));
                    default -> {}
                }
            }
        }
        return filters;
    }

    /** As {@link #of}, for {@code column relation constant}, which a NULL in the column meets if it is {@code open}. */
    List<Sql> comparing(Expr column, Relation relation, Expr constant, boolean open) {
        return relation == Relation.NOT_EQUAL ? List.of() : filter(List.of(column, constant), relation, open);
    }

    private List<Sql> filter(List<Expr> operands, Relation relation, boolean open) {
        int position = position(operands.get(0));
        if (position < 0 || !operands.stream().skip(1).allMatch(this::isConstant)) {
            return List.of();
        }
        List<Bound> bound = typing.comparable(
                operands.stream().map(new Binder(typing, scope)::bind).toList(), relation.orders());
        Comparand column = Comparand.of(table, position, bound.get(0).type(), typing.collation(), relation.orders());
        if (column == null || operands.size() > column.mostKeys(1)) {
            return List.of();
        }
        List<Object> values = new ArrayList<>();
        for (Bound operand : bound.subList(1, bound.size())) {
            Vector constant = operand.constant();
            Object value = constant == null || constant.isNull(0) ? null : column.value(constant, 0);
            if (value == null) {
                return List.of();
            }
            values.add(value);
        }
        return List.of(
                relation.orders()
                        ? column.bounded(relation.isBelow(), values.get(0), open)
                        : Comparand.anyOf(List.of(column), List.of(values)));
    }

    private List<Sql> isNull(Expr operand) {
        int position = position(operand);
        Comparand column = position < 0
                ? null
                : Comparand.of(table, position, schema.column(position).type(), typing.collation(), false);
        return column == null ? List.of() : List.of(column.isNull());
    }

    private int position(Expr operand) {
        return operand instanceof Expr.Name name && name.side() != Expr.Side.INCOMING
                ? schema.indexOf(name.name())
                : -1;
    }

    private boolean isConstant(Expr expr) {
        if (expr instanceof Expr.Name name) {
            return Binder.isConstant(name.name()) && scope.column(name, typing.code()) == null;
        }
        return !(expr instanceof Expr.LookupCall) && expr.operands().stream().allMatch(this::isConstant);
    }
}
