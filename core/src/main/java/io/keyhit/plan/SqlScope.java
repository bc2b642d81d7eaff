package io.keyhit.plan;

import io.keyhit.data.Names;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Scope;
import io.keyhit.job.Code;
import io.keyhit.plan.bind.Sides;
import io.keyhit.pushdown.Obstacle;
import io.keyhit.pushdown.Side;
import io.keyhit.pushdown.Value;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of some rows as the database has them. One that only Keyhit has is there too, but is no {@link Value}.
 *
 * @param reference the columns of a lookup's reference, by {@link Names#key}; empty outside a lookup
 */
record SqlScope(Map<String, Bound> incoming, Map<String, Bound> reference) implements Scope {
    /** The columns of a table or a query, given with their declared types. */
    static Map<String, Bound> columnsOf(Side side, Schema schema) {
        Map<String, Bound> columns = new HashMap<>();
        for (int position = 0; position < schema.size(); position++) {
            Column column = schema.column(position);
            columns.put(
                    Names.key(column.name()),
                    bound(column, side.isPlain(position, column.type()) ? new Value.Stored(side, position) : null));
        }
        return columns;
    }

    /** A column with a value, or with null if only Keyhit has it. */
    static Bound bound(Column column, @Nullable Value value) {
        Evaluator unknown = (batch, rows) -> {
            throw new IllegalStateException("this is bound only to be turned into SQL");
        };
        return new Bound(column, value == null ? unknown : value, Bound.Source.ROW, 0);
    }

    /** The sides that an expression names, as the bits of {@link Sides}. */
    int sidesOf(Expr expr) {
        List<Expr.Name> names = new ArrayList<>();
        expr.addNames(names);
        int sides = 0;
        for (Expr.Name name : names) {
            sides |= isReferenced(name)
                    ? Sides.REFERENCE
                    : incoming.containsKey(Names.key(name.name())) ? Sides.INCOMING : 0;
        }
        return sides;
    }

    /** The job has been bound, so no name is on both sides. */
    private boolean isReferenced(Expr.Name name) {
        return name.side() != Expr.Side.INCOMING && reference.containsKey(Names.key(name.name()));
    }

    @Override
    public @Nullable Bound column(Expr.Name name, Code code) {
        return (isReferenced(name) ? reference : incoming).get(Names.key(name.name()));
    }

    @Override
    public String lacks(Expr.Name name) {
        return "there is no column " + name.name() + ".";
    }

    @Override
    public Bound call(Expr.LookupCall call, List<Bound> arguments, Code code) {
        throw new Obstacle("it depends on a call of lookup " + call.lookup());
    }
}
