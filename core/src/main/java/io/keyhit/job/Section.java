package io.keyhit.job;

import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mapping whose keys are all known ones. */
final class Section {

    private final Map<Key, Node> values = new HashMap<>();
    private final Place place;
    private final String owner;

    /** @param owner what the mapping describes, as in "lookup pay" */
    Section(Node node, String owner, Part part) {
        this(node, owner, part, false);
    }

    /** A mapping with a password, a part of which YAML may have taken for a key. */
    static Section secret(Node node, String owner, Part part) {
        return new Section(node, owner, part, true);
    }

    private Section(Node node, String owner, Part part, boolean secret) {
        this.place = node.place();
        this.owner = owner;
        Map<String, Key> byName = new LinkedHashMap<>();
        for (Key key : part.keys()) {
            byName.put(key.toString(), key);
        }
        Key emptyBefore = null;
        for (Node.Entry entry : Values.entries(node, owner)) {
            Key key = byName.get(entry.key().text());
            if (key == null) {
                String indent =
                        emptyBefore == null ? "" : " If it belongs under " + emptyBefore + ", indent it further.";
                throw entry.key().place().mistake(unknown(entry, part.keys(), secret) + indent);
            }
            values.put(key, entry.value());
            emptyBefore = Values.isAbsent(entry.value()) ? key : null;
        }
    }

    private String unknown(Node.Entry entry, List<Key> allowed, boolean secret) {
        String name = entry.key().text();
        List<String> names = allowed.stream().map(Key::toString).toList();
        String start = name.split("[:= ]", 2)[0];
        if (!start.equals(name) && names.contains(start) && (secret || name.startsWith(start + ":"))) {
            return start + " needs a colon and then a space before its value.";
        }
        if (secret) {
            boolean followsPassword =
                    has(Key.PASSWORD) && place(Key.PASSWORD).equals(entry.key().place());
            if (followsPassword || !Values.splitHint(entry).isEmpty()) {
                return owner + " has a key that is none of " + Wording.list(names)
                        + ". If YAML has split a value at a comma, put the value in double quotes.";
            }
            name = start;
        }

        Key meant = ForeignKeys.meant(name, allowed);
        return owner + " has no key " + name + ". "
                + (meant == null ? Wording.suggest(name, names) : "Did you mean " + meant + "?")
                + Values.splitHint(entry);
    }

    static List<Key> keys(List<Key> some, Key... more) {
        List<Key> keys = new ArrayList<>(Arrays.asList(more));
        keys.addAll(some);
        return keys;
    }

    Place place() {
        return place;
    }

    /** The place of a key if it is given, else of the mapping. */
    Place place(Key key) {
        Node node = values.get(key);
        return node == null ? place : node.place();
    }

    boolean has(Key key) {
        return values.containsKey(key);
    }

    /** Refuses the first of some keys that is given, with a reason that follows its name. */
    void refuse(List<Key> keys, String reason) {
        for (Key key : keys) {
            if (has(key)) {
                throw place(key).mistake(key + " " + reason);
            }
        }
    }

    /** Each key's value as one text, in which only the layout of the YAML is lost. */
    Map<Key, String> written() {
        Map<Key, String> written = new EnumMap<>(Key.class);
        for (Map.Entry<Key, Node> entry : values.entrySet()) {
            written.put(entry.getKey(), Values.flatten(entry.getValue()));
        }
        return written;
    }

    String owner() {
        return owner;
    }

    Node get(Key key) {
        Node node = values.get(key);
        if (node == null) {
            throw place.mistake(owner + " needs the key " + key + ".");
        }
        return node;
    }

    @Nullable
    Text text(Key key) {
        return has(key) ? Values.text(get(key), key) : null;
    }

    @Nullable
    Text name(Key key) {
        return has(key) ? Values.name(get(key), key) : null;
    }

    @Nullable
    Code expression(Key key) {
        return has(key) ? Values.expression(get(key), key) : null;
    }

    @Nullable
    List<Text> names(Key key) {
        return has(key) ? Values.names(get(key), key) : null;
    }

    List<Text> namesOrNone(Key key) {
        return has(key) ? Values.names(get(key), key) : List.of();
    }

    List<Node> items(Key key) {
        return has(key) ? Values.items(get(key)) : List.of();
    }

    List<Node.Entry> entries(Key key) {
        return has(key) ? Values.entries(get(key), key) : List.of();
    }

    boolean flag(Key key, boolean otherwise) {
        return has(key) ? Values.flag(get(key), key) : otherwise;
    }

    long count(Key key) {
        return has(key) ? Values.count(get(key), key) : 0;
    }

    <E extends Enum<E>> E choice(Key key, E otherwise) {
        return has(key) ? Values.choice(get(key), key, otherwise.getDeclaringClass()) : otherwise;
    }
}
