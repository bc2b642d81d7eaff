package io.keyhit.migrate.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One element of an export. An attribute that is not there reads as empty. */
public record Element(String tag, Map<String, String> attributes, List<Element> children) {
    /** Stands for an element that is not there. */
    public static final Element NONE = new Element("", Map.of(), List.of());

    public boolean exists() {
        return !tag.isEmpty();
    }

    public String get(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    public String name() {
        return get("NAME");
    }

    public boolean is(String attribute, String value) {
        return get(attribute).equalsIgnoreCase(value);
    }

    /** A size or a position, which is 0 unless one is written. */
    public int count(String attribute) {
        return get(attribute).matches("[0-9]{1,9}") ? Integer.parseInt(get(attribute)) : 0;
    }

    public List<Element> all(String childTag) {
        return children.stream().filter(child -> child.tag.equals(childTag)).toList();
    }

    public Element first(String childTag) {
        return all(childTag).stream().findFirst().orElse(NONE);
    }

    /** The elements of that tag at any depth, in document order. */
    public List<Element> descendants(String wanted) {
        List<Element> found = new ArrayList<>();
        for (Element child : children) {
            found.addAll(child.tag.equals(wanted) ? List.of(child) : child.descendants(wanted));
        }
        return found;
    }
}
