package io.keyhit.plan.bind;

import io.keyhit.data.Type;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.index.KeyPart;
import io.keyhit.table.OrderItem;
import io.keyhit.value.Column;
import io.keyhit.value.Conversion;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order of a database's rows, which have none of their own: by the items of a query's ORDER BY, then by further columns. */
final class ValueOrder {
    private final Schema schema;
    private final boolean nullsLow;
    private final Conversions conversions;
    private final Set<Integer> taken = new HashSet<>();
    private final List<Evaluator> values = new ArrayList<>();
    private final List<KeyPart> parts = new ArrayList<>();

    ValueOrder(Schema schema, List<OrderItem> items, boolean nullsLow, Conversions conversions) {
        this.schema = schema;
        this.nullsLow = nullsLow;
        this.conversions = conversions;
        for (OrderItem item : items) {
            Boolean nullsFirst = item.nullsFirst();
            add(
                    item.column(),
                    new KeyPart(item.descending(), nullsFirst == null ? nullsLow != item.descending() : nullsFirst));
        }
    }

    /** Breaks ties by the column at a position, ascending. */
    void then(int position) {
        add(position, new KeyPart(false, nullsLow));
    }

    private void add(int position, KeyPart part) {
        if (!taken.add(position)) {
            return;
        }
        Column column = schema.column(position);
        Evaluator value = Bound.ofColumn(column, position, Bound.Source.ROW).evaluator();
        if (column.type() == Type.UNTYPED) {
            // Nobody has asked for this order, so it must not fail: numbers go by their value, and the rest as text.
            Conversion toNumber = conversions.fromText(List.of(), Type.NUMBER, null);
            values.add((batch, rows) -> toNumber.apply(value.evaluate(batch, rows), rows, (row, problem) -> {}));
            parts.add(part);
        }
        values.add(value);
        parts.add(part);
    }

    List<Evaluator> values() {
        return values;
    }

    List<KeyPart> parts() {
        return parts;
    }
}
