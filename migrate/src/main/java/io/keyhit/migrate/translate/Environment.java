package io.keyhit.migrate.translate;

import io.keyhit.data.Names;
import io.keyhit.job.Key;
import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.export.Element;
import io.keyhit.migrate.formula.Casts;
import io.keyhit.migrate.formula.Form;
import io.keyhit.migrate.formula.Kind;
import io.keyhit.migrate.formula.Scope;
import io.keyhit.migrate.formula.SqlText;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Mapping;
import io.keyhit.migrate.graph.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parameters, lookups and functions that one transformation can name.
 *
 * @param stage where its expressions are computed, or null for its SQL and its file names
 */
record Environment(
        Context context, Instance instance, @Nullable Stage stage) implements Scope.Surroundings {
    @Override
    public Casts casts() {
        return context.casts();
    }

    @Override
    public Value variable(String name) {
        Mapping mapping = context.mapping();
        if (!name.startsWith("$$")) {
            String known = Map.of(
                            "$pmmappingname",
                            mapping.name(),
                            "$pmfoldername",
                            mapping.folder(),
                            "$pmsessionname",
                            mapping.sessionName())
                    .getOrDefault(Names.key(name), "");
            return known.isEmpty()
                    ? new Value("$$" + outside(name, ""), Kind.TEXT, Value.UNBOUNDED)
                    : Value.literal(known);
        }
        if (!declares(name)) {
            throw new Refusal("it names " + name + ", which the mapping does not declare.");
        }
        Element variable = declaration(name);
        Kind kind = kindOf(name);
        String written = kind == Kind.TEXT ? defaultOf(name) : defaultOf(name).strip();
        String type = kind == Kind.TIME
                ? "timestamp MM/DD/YYYY HH24:MI:SS" + (written.matches(".*:\\d+\\.\\d+") ? ".US" : "")
                : kind.typeName();
        String start =
                !written.isEmpty() || kind == Kind.TEXT ? written : kind == Kind.TIME ? "01/01/1753 00:00:00" : "0";
        String parameter = context.job()
                .parameter(
                        instance.scope() + name,
                        instance.scope() + name,
                        Block.of(Key.TYPE, type).put(Key.DEFAULT, start));
        if (!instance.scope().isEmpty()) {
            context.job()
                    .note("The mapplet's " + instance.scope() + name + " is " + parameter
                            + " in the job. Give it that name in a parameter file too.");
        }
        if (!variable.is("ISPARAM", "YES")) {
            context.job()
                    .note(name
                            + " is a variable, whose value PowerCenter keeps between runs. The job keeps none: it starts from -p "
                            + parameter + ", and what it sets is not saved.");
        }
        return new Value("$$" + parameter, kind, kind == Kind.INTEGER ? 0 : Value.UNBOUNDED);
    }

    /** The parameter that stands for one of the session or the service. */
    String outside(String name, String fallback) {
        String parameter =
                context.job().parameter(name, name, Block.of(Key.TYPE, "text").put(Key.DEFAULT, fallback));
        context.job().note("The export has no value for " + name + ". Give it with -p " + parameter + ".");
        return parameter;
    }

    @Override
    public @Nullable String pasted(String name) {
        if (!declaration(name).is("ISEXPRESSIONVARIABLE", "YES")) {
            return null;
        } else if (defaultOf(name).isBlank()) {
            throw new Refusal(name + " holds an expression, which the export does not have.");
        }
        note(name + " holds an expression, so its default is written in its place.");
        return defaultOf(name);
    }

    private Element declaration(String name) {
        return context.mapping().variables().getOrDefault(Names.key(instance.scope() + name), Element.NONE);
    }

    @Override
    public boolean declares(String name) {
        return declaration(name).exists();
    }

    @Override
    public Kind kindOf(String name) {
        return Form.ofPort(declaration(name)).kind();
    }

    @Override
    public String defaultOf(String name) {
        return declaration(name).get("DEFAULTVALUE");
    }

    @Override
    public Value call(String lookup, List<Value> arguments) {
        Instance called = context.mapping().named(Instance.LOOKUP, lookup, instance);
        context.needs(instance, called);
        try {
            return new Lookup(context, called).call(arguments, Objects.requireNonNull(stage));
        } catch (Refusal refusal) {
            throw refusal.in(called.name());
        }
    }

    @Override
    public Element macro(String name) {
        Element macro = context.mapping().macros().get(Names.key(name));
        if (macro == null) {
            throw new Refusal("it calls :UDF." + name + ", which the export does not have.");
        }
        return macro;
    }

    @Override
    public void note(String difference) {
        context.note(instance, difference);
    }

    /** One of the instance's settings as SQL for the job, or empty. */
    String sql(String property) {
        return SqlText.rewrite(instance.properties().get(property), this);
    }
}
