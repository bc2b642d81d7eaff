package io.keyhit.job;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a lookup's {@code dynamic}. */
final class DynamicReader {
    static final List<Key> KEYS = List.of(
            Key.SET,
            Key.INSERT,
            Key.UPDATE,
            Key.SEQUENCE,
            Key.UPDATE_WHEN,
            Key.IGNORE_CHANGES,
            Key.IGNORE_NULLS,
            Key.RETURN_OLD,
            Key.FLAG,
            Key.HISTORY,
            Key.WRITE_BACK);
    static final List<Key> HISTORY_KEYS = List.of(Key.FROM, Key.TO, Key.AT, Key.OPEN_END, Key.CURRENT, Key.OVERWRITE);

    private DynamicReader() {}

    static @Nullable DynamicSpec read(Section lookup) {
        if (!lookup.has(Key.DYNAMIC)) {
            return null;
        }
        Node node = lookup.get(Key.DYNAMIC);
        if (node instanceof Node.Scalar && !Values.flag(node, Key.DYNAMIC)) {
            return null;
        }
        Section dynamic = new Section(
                node instanceof Node.Scalar ? new Node.Mapping(List.of(), node.place()) : node,
                "dynamic",
                Part.DYNAMIC);
        boolean writeBack = dynamic.flag(Key.WRITE_BACK, false);
        if (writeBack) {
            lookup.refuse(
                    List.of(Key.QUERY, Key.STEPS, Key.FILE_LIST),
                    "cannot be used with write_back, which needs a table or a file whose rows are the cache's own.");
        }
        Text flag = dynamic.name(Key.FLAG);
        return new DynamicSpec(
                set(dynamic),
                !dynamic.has(Key.SET),
                dynamic.flag(Key.INSERT, true),
                dynamic.flag(Key.UPDATE, true),
                dynamic.name(Key.SEQUENCE),
                dynamic.expression(Key.UPDATE_WHEN),
                dynamic.namesOrNone(Key.IGNORE_CHANGES),
                dynamic.namesOrNone(Key.IGNORE_NULLS),
                dynamic.flag(Key.RETURN_OLD, false),
                flag == null ? new Text("NewLookupRow", dynamic.place()) : flag,
                dynamic.has(Key.HISTORY)
                        ? history(new Section(dynamic.get(Key.HISTORY), "history", Part.HISTORY))
                        : null,
                writeBack,
                dynamic.place());
    }

    /** A name alone takes the incoming column of that name. */
    private static List<Assignment> set(Section dynamic) {
        List<Assignment> set = new ArrayList<>();
        for (Node item : dynamic.items(Key.SET)) {
            if (item instanceof Node.Mapping) {
                set.addAll(Values.assignments(item, Key.SET));
                continue;
            }
            for (Text name : Values.names(item, Key.SET)) {
                String quoted = name.value().startsWith("\"")
                        ? name.value()
                        : '"' + name.value().replace("\"", "\"\"") + '"';
                set.add(new Assignment(name, new Code(quoted, name.place(), Node.Style.VERBATIM, false)));
            }
        }
        return set;
    }

    private static DynamicSpec.History history(Section history) {
        return new DynamicSpec.History(
                Values.name(history.get(Key.FROM), Key.FROM),
                Values.name(history.get(Key.TO), Key.TO),
                Values.expression(history.get(Key.AT), Key.AT),
                history.text(Key.OPEN_END),
                history.has(Key.CURRENT) ? current(history) : null,
                history.namesOrNone(Key.OVERWRITE));
    }

    private static DynamicSpec.Current current(Section history) {
        List<Node.Entry> entries = history.entries(Key.CURRENT);
        List<Node> values = entries.size() == 1 ? Values.items(entries.get(0).value()) : List.of();
        if (values.size() != 2) {
            throw history.place(Key.CURRENT)
                    .mistake("current takes one column with its two values, as in current: {is_current: [Y, N]}.");
        }
        return new DynamicSpec.Current(
                Values.name(entries.get(0).key(), Key.CURRENT),
                Values.text(values.get(0), Key.CURRENT),
                Values.text(values.get(1), Key.CURRENT));
    }
}
