package io.keyhit.migrate.graph;

import io.keyhit.data.Names;
import io.keyhit.migrate.export.Element;
import java.util.HashMap;
import java.util.Map;

/** The named settings of something in an export. Their names ignore letter case, and one that is not there is empty. */
public final class Properties {
    private final Map<String, String> values = new HashMap<>();

    /** Takes an element's settings in the place of those so far. */
    void add(Element owner) {
        for (Element setting : owner.children()) {
            if (setting.tag().equals("ATTRIBUTE") || setting.tag().equals("TABLEATTRIBUTE")) {
                values.put(Names.key(setting.name()), setting.get("VALUE"));
            }
        }
    }

    /** Takes one of an element's settings in the place of that so far, unless it is empty. */
    void add(Element owner, String name) {
        Properties all = new Properties();
        all.add(owner);
        values.put(Names.key(name), all.get(name, get(name)));
    }

    public String get(String name) {
        return values.getOrDefault(Names.key(name), "").strip();
    }

    public String get(String name, String absent) {
        return has(name) ? get(name) : absent;
    }

    public boolean has(String name) {
        return !get(name).isEmpty();
    }

    public boolean is(String name, String value) {
        return get(name).equalsIgnoreCase(value);
    }

    public boolean isOn(String name) {
        return is(name, "YES");
    }

    public boolean isOff(String name) {
        return is(name, "NO");
    }
}
