package io.keyhit;

import io.keyhit.job.Key;
import io.keyhit.job.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a job, as the keys that it would have in a job file. It is immutable: each method returns a changed copy.
 * The keys are checked when the job is run or the lookup opened, as those of a job file are.
 *
 * @param <D> the class itself
 */
public abstract sealed class Declaration<D extends Declaration<D>> permits Job, Lookup, Step, Table, Target {
    private final List<Node.Entry> entries;

    Declaration(List<Node.Entry> entries) {
        this.entries = List.copyOf(entries);
    }

    abstract D copyWith(List<Node.Entry> others);

    /**
     * Sets any key of the job language, as in {@code with("null_keys", "match")}.
     *
     * @param value text, a number, a boolean, a date or time, a path, a declaration, or a list or map of these
     */
    public final D with(String key, Object value) {
        return copyWith(Node.with(entries, key, Nodes.of(value, key)));
    }

    /** Sets one entry of a key that takes a mapping. */
    final D withEntry(Key key, String name, @Nullable Object value) {
        List<Node.Entry> before = get(key) instanceof Node.Mapping mapping ? mapping.entries() : List.of();
        return with(
                key,
                new Node.Mapping(
                        Node.with(before, name, Nodes.of(value, key.toString())), Nodes.place(key.toString())));
    }

    /** Adds items to a key that takes a list. */
    final D withItems(Key key, Object[] items) {
        Node before = get(key);
        List<Object> all = new ArrayList<>(
                before instanceof Node.Sequence list ? list.items() : before == null ? List.of() : List.of(before));
        all.addAll(List.of(items));
        return with(key, all);
    }

    final D with(Key key, Object value) {
        return with(key.toString(), value);
    }

    final @Nullable Node get(Key key) {
        return Node.get(entries, key.toString());
    }

    final List<Node.Entry> entries() {
        return entries;
    }
}
