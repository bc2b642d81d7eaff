package io.keyhit;

import io.keyhit.error.Place;
import io.keyhit.job.Key;
import io.keyhit.job.Location;
import io.keyhit.job.Node;
import io.keyhit.job.TargetLocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Makes of a program's values what a job file would hold. */
final class Nodes {
    private Nodes() {}

    static Place place(String key) {
        return new Place("the key " + key);
    }

    static Node of(@Nullable Object value, String key) {
        Place place = place(key);
        if (value == null) {
            return new Node.Scalar("", place, Node.Style.PLAIN, false);
        }
        if (value instanceof Node node) {
            return node;
        }
        if (value instanceof Declaration<?> declaration) {
            return new Node.Mapping(declaration.entries(), place);
        }
        if (value instanceof Map<?, ?> map) {
            List<Node.Entry> entries = new ArrayList<>();
            map.forEach((name, item) ->
                    entries.add(new Node.Entry(new Node.Scalar(String.valueOf(name), place), of(item, key))));
            return new Node.Mapping(entries, place);
        }
        if (value instanceof Collection<?> items) {
            return new Node.Sequence(items.stream().map(item -> of(item, key)).toList(), place);
        }
        if (value instanceof DataSource || value instanceof Location || value instanceof TargetLocation) {
            return new Node.Supplied(value, place);
        }
        return new Node.Scalar(
                value instanceof Path path ? path.toAbsolutePath().toString() : JavaValues.text(value, place), place);
    }

    /** The node with a name for each data source that stands as a {@code connection}. The names are added to a map. */
    static Node namingDataSources(Node node, IdentityHashMap<Object, String> names) {
        if (node instanceof Node.Sequence list) {
            return new Node.Sequence(
                    list.items().stream()
                            .map(item -> namingDataSources(item, names))
                            .toList(),
                    list.place());
        }
        if (!(node instanceof Node.Mapping mapping)) {
            return node;
        }
        List<Node.Entry> entries = new ArrayList<>();
        for (Node.Entry entry : mapping.entries()) {
            Node value = entry.value() instanceof Node.Supplied supplied
                            && entry.key().text().equals(Key.CONNECTION.toString())
                    ? new Node.Scalar(
                            names.computeIfAbsent(supplied.value(), source -> "data_source_" + (names.size() + 1)),
                            supplied.place())
                    : namingDataSources(entry.value(), names);
            entries.add(new Node.Entry(entry.key(), value));
        }
        return new Node.Mapping(entries, mapping.place());
    }
}
