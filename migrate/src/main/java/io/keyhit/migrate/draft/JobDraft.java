package io.keyhit.migrate.draft;

import io.keyhit.data.Names;
import io.keyhit.error.KeyhitException;
import io.keyhit.error.Place;
import io.keyhit.expression.Parser;
import io.keyhit.job.Code;
import io.keyhit.job.JobReader;
import io.keyhit.job.Key;
import io.keyhit.job.Node;
import io.keyhit.migrate.graph.Refusal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The parts of one job, and what its reader should know of it. */
public final class JobDraft {
    private final Block parameters = new Block();
    private final Block connections = new Block();
    private final Block lookups = new Block();
    private final Block ending = new Block();
    private final Namespace parameterNames = new Namespace();
    private final Namespace lookupNames = new Namespace();
    private final Map<String, String> declared = new HashMap<>();
    private final Set<String> variables = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** Declares the parameter that stands for {@code what}, unless one does, and returns its name. */
    public String parameter(String what, String wantedName, Block declaration) {
        return declared.computeIfAbsent(Names.key(what), key -> {
            String name = parameterNames.fresh(wantedName);
            parameters.put(name, declaration);
            return name;
        });
    }

    /** Declares a connection, whose URL is in the environment. */
    public String connection(String name) {
        String variable = name.toUpperCase(Locale.ROOT) + "_URL";
        variables.add(variable);
        connections.put(name, Block.of(Key.URL, "${" + variable + "}"));
        return name;
    }

    /** Adds a lookup and returns its name. */
    public String lookup(String wantedName, Block definition) {
        String name = lookupNames.fresh(wantedName);
        lookups.put(name, definition);
        return name;
    }

    Block lookup(String name) {
        return (Block) Objects.requireNonNull(lookups.get(name));
    }

    /** The keys that follow the targets. */
    public Block ending() {
        return ending;
    }

    public void expect(Key what, long value) {
        ending.put(Key.EXPECT, (ending.get(Key.EXPECT) instanceof Block block ? block : new Block()).put(what, value));
    }

    public void note(String note) {
        notes.add(note);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The environment variables that the job needs. */
    public List<String> variables() {
        return List.copyOf(variables);
    }

    /** A stage's rows as a table of their own, for a lookup or a union. */
    public Block asTable(Stage stage) {
        return new Layout(this).asTable(stage);
    }

    /** The job's text, which the engine's own reader has accepted. */
    public String write(String heading, List<Delivery> deliveries) {
        Block flow = new Layout(this).flow(deliveries);
        Block job = new Block()
                .about(heading)
                .putAny(Key.PARAMETERS, parameters)
                .putAny(Key.CONNECTIONS, connections)
                .put(Key.SOURCE, deliveries.get(0).stage().table())
                .putAny(Key.LOOKUPS, lookups)
                .putAll(flow)
                .putAll(ending);
        Yaml yaml = new Yaml(job);
        try {
            JobReader.read(JobReader.parse(yaml.text(), "its job"), List.of(), Path.of(""));
            for (Script script : yaml.scripts()) {
                if (!script.isSql()) {
                    Parser.parse(new Code(script.text(), new Place("its job"), Node.Style.VERBATIM, false));
                }
            }
        } catch (KeyhitException e) {
            throw new Refusal("Keyhit does not accept " + e.getMessage());
        }
        return yaml.text();
    }
}
