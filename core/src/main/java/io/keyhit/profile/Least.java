package io.keyhit.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least of the items that any thread adds, up to a capacity. */
final class Least<T> {
    private final int capacity;
    private final Comparator<T> order;
    private final List<T> items = new ArrayList<>();
    private volatile @Nullable T greatest;

    Least(int capacity, Comparator<T> order) {
        this.capacity = capacity;
        this.order = order;
    }

    /** False if an item is known not to be among them, which spares the making of a whole one. */
    boolean admits(T item) {
        T bound = greatest;
        return bound == null || order.compare(item, bound) <= 0;
    }

    synchronized void add(T item) {
        items.add(item);
        if (items.size() > capacity + capacity / 2) {
            trim();
        }
    }

    private void trim() {
        items.sort(order);
        if (items.size() > capacity) {
            items.subList(capacity, items.size()).clear();
            greatest = items.get(capacity - 1);
        }
    }

    synchronized List<T> sorted() {
        trim();
        return List.copyOf(items);
    }
}
