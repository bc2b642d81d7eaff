package io.keyhit.migrate.graph;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One mapping with its mapplets flattened, as its session runs it.
 *
 * @param variables its parameters and variables by {@link Names#key}, each after the scope of its mapplet
 * @param loadOrder for each target's name, when it is loaded
 * @param session empty without one
 */
public record Mapping(
        String name,
        String folder,
        List<Instance> instances,
        Map<String, Element> variables,
        Map<String, Element> macros,
        Map<String, Integer> loadOrder,
        String sessionName,
        Properties session,
        List<String> notes) {
    public List<Instance> ofType(String type) {
        return instances.stream()
                .filter(instance -> instance.type().equals(type))
                .toList();
    }

    /** The instance of that type that another calls by this name. */
    public Instance named(String type, String wanted, Instance caller) {
        return ofType(type).stream()
                .filter(instance -> Names.same(instance.name(), caller.scope() + wanted))
                .findFirst()
                .orElseThrow(() -> new Refusal("it names " + wanted + ", which the mapping does not have."));
    }

    /** The keys of an instance's ports that are linked to another. */
    public Set<String> linkedOutputs(Instance from) {
        return instances.stream()
                .flatMap(instance -> instance.links().stream())
                .filter(link -> link.from().equals(from))
                .map(link -> link.port().key())
                .collect(Collectors.toSet());
    }

    public int orderOf(Instance target) {
        return loadOrder.getOrDefault(target.name(), 1);
    }
}
