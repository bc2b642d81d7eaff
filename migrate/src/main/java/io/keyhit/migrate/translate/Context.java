package io.keyhit.migrate.translate;

import io.keyhit.migrate.draft.Block;
import io.keyhit.migrate.draft.Catalog;
import io.keyhit.migrate.draft.Change;
import io.keyhit.migrate.draft.JobDraft;
import io.keyhit.migrate.draft.Namespace;
import io.keyhit.migrate.draft.Rows;
import io.keyhit.migrate.draft.Stage;
import io.keyhit.migrate.formula.Casts;
import io.keyhit.migrate.formula.Value;
import io.keyhit.migrate.graph.Instance;
import io.keyhit.migrate.graph.Mapping;
import io.keyhit.migrate.graph.Port;
import io.keyhit.migrate.graph.Properties;
import io.keyhit.migrate.graph.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the translators of one mapping share. */
final class Context {
    /** Where the value of an output port is to be had. */
    record Outlet(Stage stage, Value value) {}

    private final Mapping mapping;
    private final Catalog catalog;
    private final JobDraft job = new JobDraft();
    private final Casts casts;
    private final Databases databases;
    private final FileNames files;
    private final Map<Instance, Map<String, Outlet>> outlets = new HashMap<>();
    private final Map<Instance, Set<Instance>> helpers = new HashMap<>();
    private final Map<Instance, String> sharedLookups = new HashMap<>();

    Context(Mapping mapping, Catalog catalog) {
        this.mapping = mapping;
        this.catalog = catalog;
        this.casts = new Casts(
                mapping.session().get("DateTime Format String", "MM/DD/YYYY HH24:MI:SS.US"),
                mapping.session().isOn("Enable high precision"));
        this.databases = new Databases(mapping, job);
        this.files = new FileNames(job);
    }

    Mapping mapping() {
        return mapping;
    }

    Catalog catalog() {
        return catalog;
    }

    JobDraft job() {
        return job;
    }

    Casts casts() {
        return casts;
    }

    Databases databases() {
        return databases;
    }

    FileNames files() {
        return files;
    }

    void note(Instance about, String difference) {
        job.note(about.name() + ": " + difference);
    }

    boolean isDataDriven() {
        return mapping.session().get("Treat source rows as", "Data driven").equalsIgnoreCase("Data driven");
    }

    /** Rows as a source gives them. */
    Rows newRows() {
        Properties session = mapping.session();
        Change change = session.is("Treat source rows as", "Update")
                ? Change.UPDATE
                : session.is("Treat source rows as", "Delete") ? Change.DELETE : Change.INSERT;
        return new Rows(new Namespace(), Set.of(change), "", true);
    }

    /** An instance's ports that others read. */
    List<Port> linked(Instance instance) {
        Set<String> keys = mapping.linkedOutputs(instance);
        return instance.ports().stream()
                .filter(port -> keys.contains(port.key()))
                .toList();
    }

    void give(Instance instance, Port port, Stage stage, Value value) {
        outlets.computeIfAbsent(instance, key -> new HashMap<>()).put(port.key(), new Outlet(stage, value));
    }

    void give(Instance instance, Stage stage, Function<Port, Value> values) {
        linked(instance).forEach(port -> give(instance, port, stage, values.apply(port)));
    }

    Outlet outlet(Instance.Link link) {
        Outlet outlet =
                outlets.getOrDefault(link.from(), Map.of()).get(link.port().key());
        if (outlet == null) {
            throw new Refusal(
                    "it reads " + link.port().name() + " of " + link.from().name() + ", which gives no rows there.");
        }
        return outlet;
    }

    /** Records that an instance needs another to which it has no link, such as a lookup that it calls. */
    void needs(Instance user, Instance helper) {
        helpers.computeIfAbsent(user, key -> new LinkedHashSet<>()).add(helper);
    }

    /** The instance and all that it needs, as far as they have been translated. */
    Set<Instance> upstream(Instance end) {
        List<Instance> found = new ArrayList<>(List.of(end));
        Set<Instance> seen = new LinkedHashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            Instance instance = found.get(i);
            Stream.concat(
                            instance.links().stream().map(Instance.Link::from),
                            helpers.getOrDefault(instance, Set.of()).stream())
                    .filter(seen::add)
                    .forEach(found::add);
        }
        return seen;
    }

    /** The name of the one lookup that all users of an instance call. */
    String sharedLookup(Instance instance, String wantedName, Supplier<Block> definition) {
        String name = sharedLookups.get(instance);
        if (name == null) {
            name = job.lookup(wantedName, definition.get());
            sharedLookups.put(instance, name);
        }
        return name;
    }
}
