package io.keyhit.plan.bind;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Wording;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Scope;
import io.keyhit.job.Assignment;
import io.keyhit.job.Code;
import io.keyhit.job.Key;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.PersistSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.Lookup;
import io.keyhit.table.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The job's lookups. Each is opened when it is first used, which is also how one that needs itself is found. */
public final class Lookups {
    private final Map<String, LookupSpec> declared = new LinkedHashMap<>();
    private final Map<String, Reference> opened = new LinkedHashMap<>();

    /** The lookups that are being bound, outermost first. */
    private final Set<String> binding = new LinkedHashSet<>();

    /** For each of those, innermost first, the lookups that it has used. */
    private final Deque<Set<Reference>> needs = new ArrayDeque<>();

    /** In the order in which their first uses were bound, so each comes after all that it needs. */
    private final Set<Reference> bound = new LinkedHashSet<>();

    private final Function<LookupSpec, @Nullable Table> pinnedTables;

    public Lookups(List<LookupSpec> lookups, Function<LookupSpec, @Nullable Table> pinnedTables) {
        this.pinnedTables = pinnedTables;
        for (LookupSpec lookup : lookups) {
            declared.put(Names.key(lookup.name().value()), lookup);
        }
    }

    /** The lookups that were bound before one and have a persistent cache of the same name. */
    public List<Reference> namesakesBefore(Reference reference) {
        List<Reference> namesakes = new ArrayList<>();
        PersistSpec own = reference.spec().persist();
        for (Reference other : bound) {
            if (own == null || other.equals(reference)) {
                break;
            }
            if (other.spec().persist() != null
                    && Names.same(
                            other.spec().persist().name().value(), own.name().value())) {
                namesakes.add(other);
            }
        }
        return namesakes;
    }

    /** The dynamic lookups among those that have been used so far. */
    List<DynamicPlan> dynamicSoFar() {
        List<DynamicPlan> dynamic = new ArrayList<>();
        for (Reference reference : opened.values()) {
            if (reference.dynamic() != null) {
                dynamic.add(reference.dynamic());
            }
        }
        return dynamic;
    }

    /** Binds a connected lookup. */
    UseBinder.Use step(StepSpec.Lookup step, RowScope scope, Context context) {
        Function<String, KeyhitException> mistake = step.name().place()::mistake;
        Map<String, UseBinder.Argument> with = new LinkedHashMap<>();
        for (Assignment assignment : step.with()) {
            with.put(
                    Names.key(ColumnLists.unquote(assignment.name().value())),
                    new UseBinder.Argument(assignment.name(), scope.bind(assignment.value(), "")));
        }
        return use(
                step.name().value(),
                scope.rules(),
                context,
                mistake,
                reference -> new UseBinder(reference, scope, with, false, context, scope.rules())
                        .step(step, scope.schema()));
    }

    /** Binds {@code :LKP.name(arguments)}. */
    Bound call(Expr.LookupCall call, List<Bound> arguments, Code code, Scope scope, Context context, RowRules rules) {
        Function<String, KeyhitException> mistake = message -> code.mistake(call.at(), message);
        UseBinder.Use use = use(call.lookup(), rules, context, mistake, reference -> {
            List<String> names = reference.argumentNames();
            if (names.size() != arguments.size()) {
                throw mistake.apply("lookup " + reference.name() + " takes " + Wording.count(names.size(), "argument")
                        + ", not " + arguments.size() + ". Call it as :LKP." + reference.name() + "("
                        + String.join(", ", names) + ").");
            }
            Map<String, UseBinder.Argument> byName = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                byName.put(
                        Names.key(names.get(i)),
                        new UseBinder.Argument(new Text(names.get(i), code.place()), arguments.get(i)));
            }
            return new UseBinder(reference, scope, byName, true, context, rules).call(call.column(), mistake);
        });
        Lookup lookup = use.lookup();
        if (lookup.multipliesRows()) {
            throw mistake.apply("lookup " + use.name()
                    + " has on_multiple: all, but a call gives one value. Use it in a lookup step.");
        }
        use.columns().get(0).demand();
        return new Bound(
                use.columns().get(0),
                (batch, rows) -> lookup.choose(batch, rows, null)[0],
                Bound.Source.ROW,
                call.at());
    }

    private UseBinder.Use use(
            String name,
            RowRules rules,
            Context context,
            Function<String, KeyhitException> mistake,
            Function<Reference, UseBinder.Use> binder) {
        String key = Names.key(name);
        LookupSpec spec = declared.get(key);
        if (spec == null) {
            throw mistake.apply("there is no lookup " + name + ". "
                    + Wording.suggest(
                            name,
                            declared.values().stream()
                                    .map(known -> known.name().value())
                                    .toList()));
        }
        if (binding.contains(key)) {
            throw mistake.apply("the definition of lookup " + name + " is circular: " + String.join(" needs ", binding)
                    + " needs " + key + ".");
        }
        Key rejecting = spec.policies().rejecting();
        if (rejecting != null && !rules.noRejectsBecause().isEmpty()) {
            throw mistake.apply("lookup " + name + " has " + rejecting + ": reject, but " + rules.noRejectsBecause()
                    + ". Use drop or fail, or look up earlier.");
        }
        rules.noteRejecting(name);
        Set<Reference> needed = new HashSet<>();
        binding.add(key);
        needs.push(needed);
        Reference reference = opened.get(key);
        if (reference == null) {
            reference = new Reference(spec, pinnedTables.apply(spec), context);
            opened.put(key, reference);
        }
        UseBinder.Use use = binder.apply(reference);
        if (reference.dynamic() != null) {
            reference.dynamic().noteUse(use.changes() != null);
        }
        reference.needs().addAll(needed);
        bound.add(reference);
        binding.remove(key);
        needs.pop();
        if (!needs.isEmpty()) {
            needs.element().add(reference);
        }
        return use;
    }

    /** The lookups that are used, in the order written. */
    public List<Reference> used() {
        List<Reference> used = new ArrayList<>();
        for (String key : declared.keySet()) {
            if (opened.containsKey(key)) {
                used.add(opened.get(key));
            }
        }
        return used;
    }

    /** The same lookups, in the order of their first uses. */
    public List<Reference> inOrderOfUse() {
        return List.copyOf(bound);
    }

    public List<String> unused() {
        List<String> unused = new ArrayList<>();
        declared.forEach((key, spec) -> {
            if (!opened.containsKey(key)) {
                unused.add(spec.name().value());
            }
        });
        return unused;
    }
}
