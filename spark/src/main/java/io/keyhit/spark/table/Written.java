package io.keyhit.spark.table;

import io.keyhit.job.Job;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes the mappings of a job as it is written. */
public final class Written {
    private static final List<Key> WHEREABOUTS = Stream.concat(
                    Stream.of(Key.FILE, Key.FILE_LIST, Key.CONNECTION, Key.TABLE, Key.QUERY, Key.WHERE),
                    Key.FILE_OPTIONS.stream())
            .toList();

    private Written() {}

    /** A table without the keys that say where and how it is stored. */
    public static Node.Mapping placeless(Node table) {
        return without(table, WHEREABOUTS);
    }

    public static @Nullable Node get(@Nullable Node mapping, Key key) {
        return Node.get(entries(mapping), key.toString());
    }

    /** None for what is not a mapping. */
    public static List<Node.Entry> entries(@Nullable Node mapping) {
        return mapping instanceof Node.Mapping known ? known.entries() : List.of();
    }

    /** A list of one may be written as the item alone. */
    public static List<Node> items(@Nullable Node list) {
        return list instanceof Node.Sequence known ? known.items() : list == null ? List.of() : List.of(list);
    }

    public static Node.Mapping keeping(Node mapping, Predicate<String> keys) {
        return new Node.Mapping(
                entries(mapping).stream()
                        .filter(entry -> keys.test(entry.key().text()))
                        .toList(),
                mapping.place());
    }

    public static Node.Mapping without(Node mapping, List<Key> keys) {
        return keeping(mapping, name -> !isAmong(name, keys));
    }

    public static boolean isAmong(String name, List<Key> keys) {
        return keys.stream().anyMatch(key -> key.toString().equals(name));
    }

    public static Node.Mapping with(Node mapping, Key key, Node value) {
        return new Node.Mapping(Node.with(entries(mapping), key.toString(), value), mapping.place());
    }

    public static Node.Mapping with(Node mapping, Key key, String value) {
        return with(mapping, key, new Node.Scalar(value, mapping.place()));
    }

    /** The same keys, each with a value that is made of its entry. */
    public static Node.Mapping mapped(Node mapping, Function<Node.Entry, Node> change) {
        return new Node.Mapping(
                entries(mapping).stream()
                        .map(entry -> new Node.Entry(entry.key(), change.apply(entry)))
                        .toList(),
                mapping.place());
    }

    /** The job of just a source and perhaps a target, by which a task comes to have their options. */
    public static Job jobOf(Node source, @Nullable Node target) {
        Node job = with(new Node.Mapping(List.of(), source.place()), Key.SOURCE, source);
        return JobReader.read(target == null ? job : with(job, Key.TARGET, target), List.of(), Path.of(""));
    }

    /** All values, at any depth. */
    public static Stream<String> texts(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return Stream.of(scalar.text());
        }
        return node instanceof Node.Sequence list
                ? list.items().stream().flatMap(Written::texts)
                : entries(node).stream().map(Node.Entry::value).flatMap(Written::texts);
    }
}
