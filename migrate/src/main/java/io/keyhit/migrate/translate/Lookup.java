package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Delivery;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import io.keyhit.profile.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Lookup, connected or not, with PowerCenter's rules written out. */
final class Lookup {
    private static final String POLICY = "Lookup policy on multiple match";
    private static final Map<String, String> POLICIES = Map.of(
            "use any value",
            "any",
            "use first value",
            "first",
            "use last value",
            "last",
            "use all values",
            "all",
            "report error",
            "reject");

    private final Context context;
    private final Instance instance;
    private final Properties settings;
    private final List<Term> terms;
    private final List<Port> keys;

    Lookup(Context context, Instance instance) {
        this.context = context;
        this.instance = instance;
        this.settings = instance.properties();
        this.terms = Term.parse(instance, "Lookup condition", port -> port.is("LOOKUP"));
        this.keys = terms.stream().map(Term::reference).distinct().toList();
    }

    static void translate(Context context, Instance instance) {
        new Lookup(context, instance).connect();
    }

    static boolean isDynamic(Instance lookup) {
        return lookup.properties().isOn("Dynamic Lookup Cache");
    }

    private String policy() {
        String policy = POLICIES.get(Names.key(settings.get(POLICY, "Use Any Value")));
        if (policy == null) {
            throw new Refusal(
                    "its policy on multiple match is " + settings.get(POLICY) + ", which Keyhit does not know.");
        }
        return policy;
    }

    private void connect() {
        Inputs inputs = new Inputs(context, instance);
        Stage stage =
                policy().equals("all") ? inputs.stage().then(inputs.stage().rows()) : inputs.stage();
        List<Port> read = context.linked(instance).stream()
                .filter(port -> port.is("LOOKUP"))
                .toList();
        DynamicCache dynamic = isDynamic(instance) ? new DynamicCache(inputs, terms, read) : null;
        Reference reference = reference(dynamic == null ? read : dynamic.ports());
        Block lookup = definition(reference, inputs::value);
        List<String> returned = new ArrayList<>();
        Block defaults = new Block();
        context.give(instance, stage, port -> {
            if (dynamic != null && port.is("DYNLOOKUP")) {
                return dynamic.flag();
            } else if (!port.is("LOOKUP")) {
                return inputs.value(port);
            }
            String name = stage.fresh(port.name());
            Value value = reference.value(port);
            returned.add(Delivery.named(value.text(), name));
            return port.defaultValue().isEmpty() ? value.as(name) : withDefault(port, value.as(name), defaults);
        });
        lookup.put(Key.RETURN, returned).putAny(Key.DEFAULT, defaults);
        if (dynamic != null) {
            lookup.put(Key.DYNAMIC, dynamic.keys(reference));
        }
        stage.lookUp(context.job().lookup(instance.name(), lookup));
    }

    private static Value withDefault(Port port, Value value, Block defaults) {
        String written = port.defaultValue();
        if (!written.matches(
                value.kind() == Kind.TEXT ? "'[^']+'" : value.kind().isNumber() ? "-?[0-9]+(\\.[0-9]+)?" : "")) {
            throw new Refusal("the default of " + port.name() + " is not a plain number or text: " + written);
        }
        defaults.put(value, written.replace("'", ""));
        return new Value(
                value.text(),
                value.kind(),
                Math.max(
                        value.bound(),
                        value.kind() == Kind.TEXT
                                ? written.length() - 2
                                : written.contains(".") ? Value.UNBOUNDED : 0));
    }

    /** A call of the lookup in an expression of the stage. */
    Value call(List<Value> arguments, Stage stage) {
        List<Port> parameters = instance.ports("INPUT");
        List<Port> matched = terms.stream().map(Term::incoming).distinct().toList();
        if (!instance.links().isEmpty()
                || isDynamic(instance)
                || policy().equals("all")
                || arguments.size() != parameters.size()) {
            throw new Refusal(
                    "it is called, but it is connected or dynamic, returns all matches, or has another number of inputs.");
        }
        if (!parameters.stream().filter(matched::contains).toList().equals(matched)) {
            context.note(
                    instance,
                    "the arguments of its calls are taken in the order of its input ports, which is not that of its condition.");
        }
        Port result = result();
        Reference reference = reference(List.of(result));
        String name = context.sharedLookup(
                instance,
                instance.name(),
                () -> definition(reference, port -> Form.ofPort(port.field()).of(Quoting.name(port.name())))
                        .put(Key.RETURN, List.of(reference.value(result).text())));
        stage.uses(name);
        return reference
                .value(result)
                .as(matched.stream()
                        .map(port -> context.casts()
                                .toPort(arguments.get(parameters.indexOf(port)), Form.ofPort(port.field()))
                                .text())
                        .collect(Collectors.joining(", ", ":LKP." + name + "(", ")")));
    }

    private Port result() {
        List<Port> results = instance.ports("RETURN").isEmpty() ? otherOutputs() : instance.ports("RETURN");
        if (results.size() != 1) {
            throw new Refusal("it is called, but has no return port.");
        }
        return results.get(0);
    }

    private List<Port> otherOutputs() {
        return instance.ports("LOOKUP").stream()
                .filter(port -> (port.is("OUTPUT") || port.is("RETURN")) && !keys.contains(port))
                .toList();
    }

    private boolean goesByOrder() {
        return !isDynamic(instance) && policy().matches("first|last");
    }

    private Reference reference(List<Port> read) {
        Set<Port> needed = new LinkedHashSet<>(keys);
        needed.addAll(read);
        List<Port> cached =
                Stream.concat(otherOutputs().stream(), keys.stream()).toList();
        return new Reference(context, instance, needed, cached, goesByOrder() ? otherOutputs() : List.of());
    }

    private Block definition(Reference reference, Function<Port, Value> incoming) {
        Block lookup = reference.keys();
        lookup.put(
                Key.MATCH,
                terms.stream()
                        .map(term -> term.between(
                                reference.value(term.reference()), incoming.apply(term.incoming()), context.casts()))
                        .toList());
        if (terms.stream().anyMatch(Term::isEquality)) {
            lookup.put(Key.NULL_KEYS, "match");
        }
        List<Port> ranged = terms.stream()
                .filter(term -> !term.isEquality())
                .map(Term::reference)
                .toList();
        if (!ranged.isEmpty()) {
            context.note(
                    instance,
                    "NULL meets none of its inequalities. PowerCenter may take it for the highest or the lowest value.");
        }
        if (ranged.size() > 1) {
            lookup.put(Key.NULL_BOUNDS, "never");
        }
        if (lookup.get(Key.CONNECTION) == null || lookup.get(Key.STEPS) != null) {
            lookup.put(Key.TRIM, false);
        }
        if (reference.isFile() && settings.isOff("Case Sensitive String Comparison")) {
            lookup.put(Key.IGNORE_CASE, true);
        } else if (!reference.isFile() && settings.isOff("Lookup caching enabled")) {
            context.note(
                    instance,
                    "it is not cached. The job compares keys exactly, whatever the database's collation, and sees no change that is made during the run.");
        }
        if (!isDynamic(instance)) {
            lookup.put(Key.ON_MULTIPLE, policy());
        }
        if (goesByOrder()) {
            order(lookup, reference, ranged);
        }
        return persisted(lookup);
    }

    /** The first and the last match are the least and the greatest in the cache. */
    private void order(Block lookup, Reference reference, List<Port> ranged) {
        if (!reference.isOrdered()) {
            lookup.putAny(
                    Key.ORDER_BY,
                    Stream.concat(ranged.stream(), otherOutputs().stream())
                            .filter(reference::has)
                            .map(port -> reference.value(port).text())
                            .distinct()
                            .toList());
        }
        boolean nullIsLow = reference.isFile()
                ? settings.is("Null ordering", "Null Is Lowest Value")
                : context.databases()
                        .productOf(instance)
                        .matches("(?i).*(SQL Server|Sybase|Teradata|MySQL|Informix).*");
        if (nullIsLow) {
            lookup.put(Key.NULL_ORDER, "low");
        }
    }

    private Block persisted(Block lookup) {
        if (!settings.isOn("Lookup cache persistent") || settings.isOff("Lookup caching enabled")) {
            return lookup;
        } else if (isDynamic(instance)) {
            context.note(instance, "its dynamic cache is not kept between runs, but built from its table by each.");
            return lookup;
        }
        String owner = context.mapping().folder() + "." + context.mapping().name() + "." + instance.name();
        String name = Namespace.plain(settings.get("Cache File Name Prefix", owner));
        boolean rebuilds = settings.isOn("Re-cache from lookup source");
        if (!rebuilds) {
            context.note(instance, "its cache is persistent, and is built again only by --recache.");
        }
        return lookup.put(
                        Key.PERSIST,
                        name.length() > 60 ? name.substring(0, 50) + "_" + Integer.toHexString(name.hashCode()) : name)
                .put(Key.REFRESH, rebuilds ? "0s" : "manual");
    }
}
