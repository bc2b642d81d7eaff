package io.keyhit.migrate.graph;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the graph of one mapping. A mapplet's instances take its place, named as sessions name them. */
public final class Flattener {
    private static final int MOST_INSTANCES = 10_000;
    private static final int DEEPEST_MAPPLET = 16;

    /** One end of a link. */
    private record End(Instance instance, Port port) {}

    private final Repository repository;
    private final Map<String, Instance> instances = new LinkedHashMap<>();
    private final Map<String, Element> mapplets = new HashMap<>();
    private final Map<String, Element> variables = new HashMap<>();

    private Flattener(Repository repository) {
        this.repository = repository;
    }

    public static Mapping flatten(Repository repository, Repository.Found mapping) {
        Flattener graph = new Flattener(repository);
        graph.add(mapping, "", 0);
        Map<String, Element> macros = new HashMap<>();
        for (Element folder : repository.folders()) {
            folder.all("EXPRMACRO").forEach(macro -> macros.put(Names.key(macro.name()), macro));
        }
        mapping.folder().all("EXPRMACRO").forEach(macro -> macros.put(Names.key(macro.name()), macro));
        Map<String, Integer> loadOrder = new HashMap<>();
        for (Element entry : mapping.element().all("TARGETLOADORDER")) {
            loadOrder.put(entry.get("TARGETINSTANCE"), entry.count("ORDER"));
        }
        Session session = new Session(repository, mapping);
        session.override(graph.instances);
        return new Mapping(
                mapping.element().name(),
                mapping.folder().name(),
                List.copyOf(graph.instances.values()),
                graph.variables,
                macros,
                loadOrder,
                session.name(),
                session.properties(),
                session.notes());
    }

    /** A source, a target and a transformation may have the same name. */
    static String key(String name, String type) {
        return (type.equals(Instance.SOURCE) || type.equals(Instance.TARGET) ? type : "") + ":" + Names.key(name);
    }

    private void add(Repository.Found owner, String scope, int depth) {
        for (Element variable : owner.element().all("MAPPINGVARIABLE")) {
            variables.put(Names.key(scope + variable.name()), variable);
        }
        for (Element use : owner.element().all("INSTANCE")) {
            String name = scope + use.name();
            if (owner.element().tag().equals("MAPPLET")
                    && use.is("TRANSFORMATION_NAME", owner.element().name())
                    && use.is("TRANSFORMATION_TYPE", "Mapplet")) {
                continue;
            }
            Repository.Found found = repository.definitionOf(use, owner);
            if (found == null) {
                throw new Refusal("the export lacks its definition, " + use.get("TRANSFORMATION_NAME")
                                + ". Export the mapping with the objects that it depends on.")
                        .in(name);
            }
            if (depth > DEEPEST_MAPPLET || instances.size() + mapplets.size() > MOST_INSTANCES) {
                throw new Refusal("the mapping is past the limit of " + MOST_INSTANCES + " instances, or of mapplets "
                                + DEEPEST_MAPPLET + " deep.")
                        .in(name);
            }
            if (use.is("TYPE", "MAPPLET")) {
                mapplets.put(Names.key(name), found.element());
                add(found, name + ".", depth + 1);
            } else {
                instances.put(key(name, use.get("TRANSFORMATION_TYPE")), new Instance(scope, use, found.element()));
            }
        }
        for (Element connector : owner.element().all("CONNECTOR")) {
            if (!isToOwnInterface(connector, owner.element(), scope)) {
                End from = end(
                        scope + connector.get("FROMINSTANCE"),
                        connector.get("FROMINSTANCETYPE"),
                        connector.get("FROMFIELD"));
                End to = end(
                        scope + connector.get("TOINSTANCE"), connector.get("TOINSTANCETYPE"), connector.get("TOFIELD"));
                to.instance().link(to.port(), new Instance.Link(from.instance(), from.port()));
            }
        }
    }

    private boolean isToOwnInterface(Element connector, Element owner, String scope) {
        return !scope.isEmpty()
                && !instances.containsKey(key(scope + owner.name(), ""))
                && (connector.is("FROMINSTANCE", owner.name()) || connector.is("TOINSTANCE", owner.name()));
    }

    private End end(String name, String type, String field) {
        Instance instance = instances.get(key(name, type));
        if (instance != null) {
            return new End(instance, instance.port(field));
        }
        Element mapplet = mapplets.getOrDefault(Names.key(name), Element.NONE);
        for (Element transformation : mapplet.all("TRANSFORMATION")) {
            for (Element port : transformation.all("TRANSFORMFIELD")) {
                if (transformation.is("TYPE", "Mapplet") && port.is("NAME", field)) {
                    return end(
                            name + "." + port.get("MAPPLETGROUP"),
                            "",
                            port.is("REF_FIELD", "") ? field : port.get("REF_FIELD"));
                }
            }
        }
        throw new Refusal("a link names its port " + field + ", which the export does not have.").in(name);
    }
}
