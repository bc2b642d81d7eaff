package io.keyhit.job;

import io.keyhit.job.LookupSpec.Default.Kind;
import io.keyhit.job.LookupSpec.NullBounds;
import io.keyhit.job.Policies.Action;
import io.keyhit.job.Policies.OnMultiple;
import io.keyhit.value.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads one entry of {@code lookups}. */
final class LookupReader {
    enum NullOrder {
        HIGH,
        LOW
    }

    enum NullKeys {
        NEVER,
        MATCH
    }

    private LookupReader() {}

    static List<Key> keys() {
        List<Key> keys =
                Section.keys(Key.LOOKUP_OPTIONS, Key.MATCH, Key.DEFAULT, Key.STRATEGY, Key.PARTITIONING, Key.DYNAMIC);
        keys.addAll(TableReader.KEYS);
        return keys;
    }

    static LookupSpec read(Node.Entry entry, TableReader tables, Connections connections, boolean hasRejects) {
        Text name = Values.name(entry.key(), "a lookup");
        Section lookup = new Section(entry.value(), "lookup " + name, Part.LOOKUP);
        Strategy strategy = lookup.choice(Key.STRATEGY, Strategy.AUTO);

        Policies policies = new Policies(
                lookup.choice(Key.ON_MISS, Action.CONTINUE),
                lookup.has(Key.ON_UNMET) ? lookup.choice(Key.ON_UNMET, Action.CONTINUE) : null,
                lookup.choice(Key.ON_MULTIPLE, OnMultiple.FIRST));
        Key rejecting = policies.rejecting();
        if (rejecting != null && !hasRejects) {
            throw JobReader.needsRejects(lookup, rejecting);
        }
        TableSpec reference = tables.read(lookup);
        List<LookupSpec.Default> defaults = defaults(lookup);
        return new LookupSpec(
                name,
                reference,
                terms(lookup),
                lookup.names(Key.RETURN),
                defaults,
                lookup.name(Key.FOUND),
                lookup.expression(Key.CONDITION),
                policies,
                lookup.namesOrNone(Key.ORDER_BY),
                lookup.choice(Key.NULL_ORDER, NullOrder.HIGH) == NullOrder.LOW,
                new Collation(
                        lookup.flag(Key.IGNORE_CASE, false),
                        lookup.flag(Key.TRIM, !reference.isInDatabase()),
                        lookup.choice(Key.NULL_KEYS, NullKeys.NEVER) == NullKeys.MATCH),
                lookup.choice(Key.NULL_BOUNDS, NullBounds.UNSAID),
                !lookup.has(Key.ON_MULTIPLE) && !lookup.has(Key.ORDER_BY),
                lookup.has(Key.STRATEGY) ? new LookupSpec.Wish(strategy, lookup.place(Key.STRATEGY)) : null,
                lookup.choice(Key.PARTITIONING, Partitioning.ENTIRE),
                blockingKey(lookup),
                PersistSpec.read(lookup, connections),
                DynamicReader.read(lookup),
                written(lookup, policies, defaults));
    }

    /** Adds what the text alone does not tell, since a persistent cache may hold rows that this lookup has given. */
    private static Map<Key, String> written(Section lookup, Policies policies, List<LookupSpec.Default> defaults) {
        Map<Key, String> written = lookup.written();
        if (lookup.has(Key.CONDITION) && policies.onUnmet() != policies.onUnmetBeforeProbe()) {
            written.put(Key.ON_UNMET, "as on_miss");
        }
        for (LookupSpec.Default entry : defaults) {
            if (entry.kind() != Kind.CONSTANT && !entry.value().value().isEmpty()) {
                written.merge(Key.DEFAULT, " unquoted " + entry.column(), String::concat);
            }
        }
        return written;
    }

    private static List<Code> terms(Section lookup) {
        List<Code> terms = new ArrayList<>();
        for (Node term : Values.items(lookup.get(Key.MATCH))) {
            terms.add(Values.term(term, Key.MATCH));
        }
        if (terms.isEmpty()) {
            throw lookup.place(Key.MATCH).mistake("match needs a term. To match every row, write TRUE.");
        }
        return terms;
    }

    private static List<Code> blockingKey(Section lookup) {
        List<Code> terms = new ArrayList<>();
        for (Node term : lookup.items(Key.BLOCKING_KEY)) {
            terms.add(Values.term(term, Key.BLOCKING_KEY));
        }
        return terms;
    }

    private static List<LookupSpec.Default> defaults(Section lookup) {
        List<LookupSpec.Default> defaults = new ArrayList<>();
        for (Node.Entry entry : lookup.entries(Key.DEFAULT)) {
            Text column = Values.name(entry.key(), Key.DEFAULT);
            defaults.add(defaultOf(column, entry.value()));
        }
        return defaults;
    }

    private static LookupSpec.Default defaultOf(Text column, Node node) {
        if (Values.isAbsent(node)) {
            return new LookupSpec.Default(column, Kind.NULL, new Text("", node.place()));
        }
        Node.Scalar scalar = Values.scalar(node, column);
        return new LookupSpec.Default(
                column,
                scalar.style() == Node.Style.PLAIN ? Kind.ofUnquoted(scalar.text()) : Kind.CONSTANT,
                new Text(scalar.text(), scalar.place()));
    }
}
