package io.keyhit.plan.bind;

import io.keyhit.data.Type;
import io.keyhit.job.Text;
import io.keyhit.lookup.ReferenceTerms;
import io.keyhit.lookup.StoredColumns;
import io.keyhit.table.OrderItem;
import io.keyhit.value.Conversions;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What orders a reference's matches besides {@code order_by}. A database's rows have no order of their own, and go by value. */
public record MatchOrder(Reference reference) {
    private @Nullable List<OrderItem> queryItems() {
        boolean applies = reference.spec().reference().steps().isEmpty()
                && reference.spec().policies().onMultiple().observesOrder();
        return applies ? reference.table().valueOrder() : null;
    }

    /** The terms of an access with the whole order of matches. */
    ReferenceTerms of(Access access, Conversions conversions) {
        List<OrderItem> items = queryItems();
        if (items == null) {
            return access.terms();
        }
        ValueOrder order =
                new ValueOrder(reference.schema(), items, reference.spec().nullsLow(), conversions);
        access.tieBreakers().forEach(order::then);
        return access.terms().thenBy(order.values(), order.parts());
    }

    /**
     * The matched columns, then the returned ones, without those that could not change which values a row gets. All uses must
     * have been bound.
     */
    public List<Integer> tieBreakers(Access access) {
        if (queryItems() == null) {
            return List.of();
        }
        Schema schema = reference.schema();
        StoredColumns stored = reference.stored();
        Set<Integer> positions = new LinkedHashSet<>(reference.matchedColumns());
        reference.returnedColumns().forEach(column -> positions.add(column.position()));
        IntStream.range(0, schema.size()).filter(stored::has).forEach(positions::add);
        for (Compared term : access.compared()) {
            int position = term.column(schema);
            boolean exact = position >= 0
                    && (schema.column(position).type().isText()
                            ? term.type() == Type.TEXT
                                    && !reference.spec().collation().changesText()
                            : term.type() != Type.BOOLEAN);
            if (term.isEquality() && exact) {
                positions.remove(position);
            }
        }
        List<Integer> visible = new ArrayList<>(positions);
        while (!visible.isEmpty() && !stored.has(visible.get(visible.size() - 1))) {
            visible.removeLast();
        }
        return List.copyOf(visible);
    }

    void keepColumns() {
        StoredColumns stored = reference.stored();
        for (Text item : reference.spec().orderBy()) {
            stored.keep(ColumnLists.ordered(
                            item, reference.schema(), reference.scope().owner())
                    .position());
        }
        Objects.requireNonNullElse(queryItems(), List.<OrderItem>of()).forEach(item -> stored.keep(item.column()));
        reference.accesses().forEach(access -> access.tieBreakers().forEach(stored::keep));
    }
}
