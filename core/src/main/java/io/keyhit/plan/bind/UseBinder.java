package io.keyhit.plan.bind;

import static java.util.Objects.requireNonNull;

import io.keyhit.data.Names;
import io.keyhit.data.Type;
import io.keyhit.dynamic.ChangeRules;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.error.Wording;
import io.keyhit.expression.Binder;
import io.keyhit.expression.Bound;
import io.keyhit.expression.Evaluator;
import io.keyhit.expression.Expr;
import io.keyhit.expression.Logic;
import io.keyhit.expression.Parser;
import io.keyhit.expression.Scope;
import io.keyhit.job.Code;
import io.keyhit.job.LookupSpec;
import io.keyhit.job.StepSpec;
import io.keyhit.job.Text;
import io.keyhit.lookup.Lookup;
import io.keyhit.lookup.PairTests;
import io.keyhit.lookup.Returned;
import io.keyhit.lookup.Terms;
import io.keyhit.lookup.Verdicts;
import io.keyhit.value.Column;
import io.keyhit.value.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds one use of a lookup, by a step or by a call: its terms, its condition, and the columns that it returns. */
public final class UseBinder {
    /** A value for an incoming name, from {@code with} or from a call. */
    record Argument(Text name, Bound value) {}

    /**
     * The bound lookup, and the columns that it adds.
     *
     * @param changes what it does to its cache, if it is a step and that is dynamic
     */
    public record Use(
            Reference reference,
            Lookup lookup,
            List<Column> columns,
            @Nullable ChangeRules changes) {
        public String name() {
            return reference.name();
        }

        public Site site() {
            return (Site) lookup.matcher();
        }
    }

    /**
     * A reference column to return.
     *
     * @param declaredName its name in the lookup's own list, by which {@code default} may know it
     * @param place null if it is in the list only because no list is given
     */
    private record Choice(
            int position,
            String name,
            String declaredName,
            @Nullable Place place) {}

    private final Reference reference;
    private final LookupSpec spec;
    private final Map<String, Argument> arguments;
    private final boolean isCall;
    private final Context context;
    private final Sides sides;
    private final Map<String, LookupSpec.Default> defaults = new HashMap<>();

    UseBinder(
            Reference reference,
            Scope caller,
            Map<String, Argument> arguments,
            boolean isCall,
            Context context,
            RowRules rules) {
        this.reference = reference;
        this.spec = reference.spec();
        this.arguments = arguments;
        this.isCall = isCall;
        this.context = context;
        this.sides = new Sides(reference, caller, arguments, isCall, context, rules);
        for (LookupSpec.Default entry : spec.defaults()) {
            defaults.put(Names.key(entry.column().value()), entry);
        }
    }

    /** Binds a step that comes after the columns of {@code incoming}. */
    Use step(StepSpec.Lookup step, Schema incoming) {
        List<Choice> declared = declaredChoices();
        List<Choice> choices = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Choice choice : step.returned() == null ? declared : chosenFrom(declared, step.returned())) {
            boolean clashes = incoming.has(choice.name()) || taken.contains(Names.key(choice.name()));
            String name = clashes && choice.place() == null ? reference.name() + "_" + choice.name() : choice.name();
            if (incoming.has(name) || !taken.add(Names.key(name))) {
                throw (choice.place() == null ? step.name().place() : choice.place())
                        .mistake("lookup " + reference.name() + " returns " + name
                                + ", but the rows have a column of that name. In return, write "
                                + reference.schema().column(choice.position()).name() + " AS another_name.");
            }
            choices.add(new Choice(choice.position(), name, choice.declaredName(), choice.place()));
        }
        Text found = step.found() == null ? spec.found() : step.found();
        if (found != null && (incoming.has(found.value()) || taken.contains(Names.key(found.value())))) {
            throw found.place().mistake("the rows already have a column " + found + ". Give found another name.");
        }
        Use use = bind(choices, declared, found, reference.dynamic());
        if (spec.dynamic() != null) {
            use.columns()
                    .add(new Column(
                            flagName(spec.dynamic().flag().value(), incoming.plus(use.columns())), Type.INTEGER));
        }
        return use;
    }

    /** A second dynamic step's flag is named like any other column whose name is taken. */
    private String flagName(String flag, Schema columns) {
        String name = columns.has(flag) ? reference.name() + "_" + flag : flag;
        for (int number = 2; columns.has(name); number++) {
            name = reference.name() + "_" + flag + number;
        }
        return name;
    }

    /** Binds a call for the named column, or else the first returned one. */
    Use call(@Nullable String column, Function<String, KeyhitException> mistake) {
        List<Choice> declared = declaredChoices();
        if (column == null && declared.isEmpty()) {
            throw mistake.apply("lookup " + reference.name() + " returns no column. Name one in its return.");
        }
        Choice choice = column == null ? declared.get(0) : named(declared, column);
        if (choice == null) {
            String name = requireNonNull(column);
            int position = reference.schema().indexOf(name);
            if (position < 0) {
                throw mistake.apply(
                        reference.schema().lacks(name, reference.scope().owner()));
            }
            choice = new Choice(position, name, declaredName(declared, position), null);
        }
        return bind(List.of(choice), declared, null, null);
    }

    private List<Choice> declaredChoices() {
        List<Choice> choices = new ArrayList<>();
        for (ColumnLists.Named column : reference.returnedColumns()) {
            Place place = spec.returned() == null
                    ? null
                    : spec.returned().get(choices.size()).place();
            choices.add(new Choice(column.position(), column.name(), column.name(), place));
        }
        return choices;
    }

    /** A step's own list, which may name the reference's columns and the lookup's names for them. */
    private List<Choice> chosenFrom(List<Choice> declared, List<Text> items) {
        List<Column> aliases = new ArrayList<>();
        for (Choice choice : declared) {
            aliases.add(new Column(choice.name(), Type.TEXT));
        }
        Schema known = new Schema(aliases).plus(reference.schema().columns());
        List<Choice> choices = new ArrayList<>();
        for (Text item : items) {
            ColumnLists.Named column =
                    ColumnLists.named(item, known, reference.scope().owner());
            Choice alias = column.position() < declared.size() ? declared.get(column.position()) : null;
            int position = alias != null ? alias.position() : column.position() - declared.size();
            choices.add(new Choice(
                    position,
                    column.name(),
                    alias != null ? alias.name() : declaredName(declared, position),
                    item.place()));
        }
        return choices;
    }

    private static @Nullable Choice named(List<Choice> choices, String name) {
        for (Choice choice : choices) {
            if (Names.same(choice.name(), name)) {
                return choice;
            }
        }
        return null;
    }

    private String declaredName(List<Choice> declared, int position) {
        for (Choice choice : declared) {
            if (choice.position() == position) {
                return choice.name();
            }
        }
        return reference.schema().column(position).name();
    }

    private Use bind(List<Choice> choices, List<Choice> declared, @Nullable Text found, @Nullable DynamicPlan changed) {
        List<Returned> returned = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Choice choice : choices) {
            Column column = reference.returned(choice.position());
            returned.add(new Returned(
                    choice.position(),
                    column.type(),
                    fallback(choice, declared),
                    column.lineage().provenance()));
            columns.add(column.named(choice.name()));
        }
        for (Choice choice : declared) {
            reference.defaulted().add(Names.key(choice.name()));
        }
        if (found != null) {
            columns.add(new Column(found.value(), Type.BOOLEAN));
        }
        Map<Integer, String> keyNames = keyNames();
        MatchBinder match = new MatchBinder(reference, reference.terms(), sides, context);
        MatchBinder blocking = isCall ? null : MatchBinder.ofBlockingKey(reference, sides, context);
        Terms terms = match.incomingTerms();
        Evaluator precondition = condition(false);
        PairTests pairTests = new PairTests(match.pairedTerms(), condition(true), sides.pairColumns());
        ChangeRules changes = changed == null
                ? null
                : new ChangeBinder(reference, changed.columns(), sides, context).bind(pairTests.condition());
        requireArgumentsUsed();
        Verdicts verdicts =
                new Verdicts(reference.name(), spec.policies(), spec.warnsOfMultiple(), keyNames, reference.counters());
        return new Use(
                reference,
                new Lookup(
                        sides.inputs(),
                        precondition,
                        terms,
                        match.site(blocking),
                        reference.stored(),
                        pairTests,
                        verdicts,
                        returned,
                        found != null),
                columns,
                changes);
    }

    /** The default under the column's name in this use, in the lookup's own list, or in the reference. */
    private @Nullable Evaluator fallback(Choice choice, List<Choice> declared) {
        Column column = reference.schema().column(choice.position());
        for (String name : List.of(choice.name(), choice.declaredName(), column.name())) {
            LookupSpec.Default entry = defaults.get(Names.key(name));
            Choice namesake = entry == null ? null : named(declared, name);
            if (entry != null && (namesake == null || namesake.position() == choice.position())) {
                reference.defaulted().add(Names.key(name));
                if (column.lineage().foreign() != null) {
                    column.use();
                }
                return new DefaultBinder(context).bind(entry, column.type());
            }
        }
        return null;
    }

    private Map<Integer, String> keyNames() {
        Map<Integer, String> names = new LinkedHashMap<>();
        for (Term term : reference.terms()) {
            for (Expr.Name name : term.names()) {
                if (sides.of(name, term.code()) == Sides.INCOMING) {
                    names.putIfAbsent(sides.input(name, term.code()), name.name());
                }
            }
        }
        return names;
    }

    /** The parts of the condition that name a reference column, or those that do not. */
    private @Nullable Evaluator condition(boolean ofPairs) {
        Code code = spec.condition();
        if (code == null) {
            return null;
        }
        List<Evaluator> parts = new ArrayList<>();
        Binder binder = new Binder(context.typing(code, ""), sides.scope(ofPairs ? Sides.BOTH : Sides.INCOMING));
        for (Expr part : Parser.parse(code).conjuncts()) {
            if (((sides.of(part, code) & Sides.REFERENCE) != 0) == ofPairs) {
                parts.add(binder.condition(part).evaluator());
            }
        }
        return parts.isEmpty() ? null : Logic.all(parts);
    }

    private void requireArgumentsUsed() {
        for (Map.Entry<String, Argument> argument : arguments.entrySet()) {
            Text name = argument.getValue().name();
            if (!sides.usesInput(argument.getKey())) {
                throw name.place()
                        .mistake("lookup " + reference.name() + " has no incoming name " + name + ". "
                                + Wording.suggest(name.value(), reference.argumentNames()));
            }
        }
    }
}
