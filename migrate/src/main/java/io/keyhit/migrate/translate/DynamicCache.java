package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.Script;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Rewriter;
import io.keyhit.migrate.formula.Scope;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the rows change a dynamic Lookup's cache.  */
final class DynamicCache {
    private final Inputs inputs;
    private final Instance lookup;
    private final List<Port> keys;
    private final List<Port> ports;
    private final Value flag;

    DynamicCache(Inputs inputs, List<Term> terms, List<Port> read) {
        this.inputs = inputs;
        this.lookup = inputs.instance();
        this.keys = terms.stream().map(Term::reference).toList();
        if (lookup.properties().isOn("Synchronize Dynamic Cache")) {
            throw new Refusal("it synchronizes its dynamic cache with other sessions.");
        }
        for (Term term : terms) {
            String associated = associated(term.reference());
            if (!term.isEquality()
                    || !(associated.isEmpty()
                            || Names.same(associated, term.incoming().name()))) {
                throw new Refusal("its dynamic cache does not store "
                        + term.reference().name() + " as the key that it looks for.");
            }
        }
        this.ports = lookup.ports("LOOKUP").stream()
                .filter(port -> read.contains(port) || !associated(port).isEmpty())
                .toList();
        this.flag = new Value(inputs.stage().fresh("NewLookupRow"), Kind.INTEGER, 0);
    }

    /** The ports that are read or changed. */
    List<Port> ports() {
        return ports;
    }

    Value flag() {
        return flag;
    }

    private static String associated(Port port) {
        String field = port.field().get("REF_FIELD").strip();
        return field.isEmpty() && !Names.same(port.expression(), port.name())
                ? port.expression().strip()
                : field;
    }

    Block keys(Reference reference) {
        Scope scope = scope(reference);
        Block dynamic = new Block();
        Block set = new Block();
        List<String> uncompared = new ArrayList<>();
        List<String> keptFromNulls = new ArrayList<>();
        for (Port port : ports.stream().filter(port -> !keys.contains(port)).toList()) {
            String column = reference.value(port).text();
            if (associated(port).matches("(?i)|Sequence.?ID") && lookup.findPort(associated(port)) == null) {
                sequence(port, column, dynamic);
                continue;
            }
            set.put(
                    column,
                    Script.of(inputs.context()
                            .casts()
                            .toPort(Rewriter.rewrite(associated(port), scope), Form.ofPort(port.field()))));
            if (port.field().is("IGNORE_IN_COMPARE", "YES")) {
                uncompared.add(column);
            }
            if (port.field().is("IGNORE_NULL_INPUTS", "YES")) {
                keptFromNulls.add(column);
            }
        }
        dynamic.putAny(Key.SET, set).putAny(Key.IGNORE_CHANGES, uncompared).putAny(Key.IGNORE_NULLS, keptFromNulls);
        String condition = Rewriter.condition(lookup.properties().get("Update Dynamic Cache Condition"), scope);
        if (!condition.equalsIgnoreCase("TRUE")) {
            dynamic.put(Key.UPDATE_WHEN, Script.of(condition));
        }
        if (lookup.properties().isOn("Output Old Value On Update")) {
            dynamic.put(Key.RETURN_OLD, true);
            inputs.context().note(lookup, "the old values of a new key are NULL. PowerCenter may give the new ones.");
        }
        inputs.context().note(lookup, "a key that its table has twice stops the job.");
        return dynamic.put(Key.INSERT, does(Change.UPDATE, "Update Else Insert"))
                .put(Key.UPDATE, does(Change.INSERT, "Insert Else Update"))
                .put(Key.FLAG, flag.text());
    }

    private void sequence(Port port, String column, Block dynamic) {
        if (dynamic.get(Key.SEQUENCE) != null
                || !Form.ofPort(port.field()).kind().isNumber()) {
            throw new Refusal("its port " + port.name() + " has no associated port, or is a second Sequence-ID.");
        } else if (associated(port).isEmpty()) {
            inputs.context().note(lookup, port.name() + " has no associated port, and is taken for a Sequence-ID.");
        }
        dynamic.put(Key.SEQUENCE, column);
    }

    /** Whether the rows make a change that those flagged for {@code other} make only under the option. */
    private boolean does(Change other, String option) {
        Set<Change> changes = inputs.stage().rows().changes();
        boolean always = lookup.properties().isOn(option) || !changes.contains(other);
        if (changes.contains(Change.DELETE) || changes.contains(Change.REJECT) || (!always && changes.size() > 1)) {
            throw new Refusal("what a row does to its dynamic cache depends on the flag of an Update Strategy.");
        }
        return always;
    }

    private Scope scope(Reference reference) {
        return new Scope() {
            @Override
            public @Nullable Value port(String name) {
                Port port = lookup.findPort(name);
                Value incoming = inputs.port(name);
                if (incoming != null) {
                    return incoming.as("in." + incoming);
                }
                return port != null && reference.has(port)
                        ? reference.value(port).as("ref." + reference.value(port))
                        : null;
            }

            @Override
            public Surroundings surroundings() {
                return inputs.surroundings();
            }
        };
    }
}
